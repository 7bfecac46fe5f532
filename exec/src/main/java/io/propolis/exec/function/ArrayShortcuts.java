package io.propolis.exec.function;

import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector.PrimitiveCategory;
import org.apache.hadoop.hive.serde2.typeinfo.ListTypeInfo;
import org.jspecify.annotations.Nullable;

/** Functions of an array, which Hive's adaptor copies for each row. */
final class ArrayShortcuts {
  private ArrayShortcuts() {}

  /** {@code size}, which is -1 for NULL. */
  static @Nullable Shortcut size(Call call) {
    Operand array = call.get(0);
    if (!(array.type instanceof ListTypeInfo)) {
      return null;
    }
    return (Shortcut.OfNulls)
        (row, result) ->
            result.set(row, array.isNull(row) ? -1 : array.lists().lengths[array.at(row)]);
  }

  /** {@code array_contains} of strings, which is false for NULL. */
  static @Nullable Shortcut contains(Call call) {
    if (!call.takes(Kind.TEXTS, Kind.TEXT) || call.get(1).category != PrimitiveCategory.STRING) {
      return null;
    }
    Operand array = call.get(0);
    Operand sought = call.get(1);
    return (Shortcut.OfNulls)
        (row, result) ->
            result.set(row, !array.isNull(row) && !sought.isNull(row) && has(array, sought, row));
  }

  private static boolean has(Operand array, Operand sought, int row) {
    ListColumnVector lists = array.lists();
    BytesColumnVector elements = (BytesColumnVector) lists.child;
    for (int i = 0; i < lists.lengths[array.at(row)]; i++) {
      int at = elements.isRepeating ? 0 : (int) lists.offsets[array.at(row)] + i;
      if ((elements.noNulls || !elements.isNull[at])
          && sought.isEqual(row, elements.vector[at], elements.start[at], elements.length[at])) {
        return true;
      }
    }
    return false;
  }
}
