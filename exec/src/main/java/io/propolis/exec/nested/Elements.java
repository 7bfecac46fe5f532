package io.propolis.exec.nested;

import io.propolis.exec.column.Lane;
import io.propolis.exec.nested.LateralViewDesc.Kind;
import java.util.Objects;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.jspecify.annotations.Nullable;

/** Gives a row for each element of an array: {@code explode}, {@code posexplode} and the like. */
final class Elements implements Generator {
  private final Kind kind;
  private final int[] places = new int[Lane.BATCH];
  private final LongColumnVector numbers = new LongColumnVector(Lane.BATCH);
  private final int[] numbered = new int[Lane.BATCH];
  private ListColumnVector lists = new ListColumnVector();

  Elements(Kind kind) {
    this.kind = kind;
  }

  @Override
  public void start(@Nullable ColumnVector[] arguments) {
    lists = (ListColumnVector) Objects.requireNonNull(arguments[0]);
  }

  @Override
  public int count(int row) {
    int place = Gather.placeOf(lists, row);
    return place == Gather.NONE ? 0 : (int) lists.lengths[place];
  }

  @Override
  public void fill(int[] rows, int[] positions, int size, Gather[] columns) {
    for (int i = 0; i < size; i++) {
      places[i] =
          positions[i] == Gather.NONE
              ? Gather.NONE
              : (int) lists.offsets[lists.isRepeating ? 0 : rows[i]] + positions[i];
    }
    if (kind == Kind.FIELDS) {
      fillFields((StructColumnVector) lists.child, size, columns);
      return;
    }
    if (kind == Kind.NUMBERED_ELEMENTS) {
      for (int i = 0; i < size; i++) {
        numbers.vector[i] = positions[i];
        numbered[i] = positions[i] == Gather.NONE ? Gather.NONE : i;
      }
      columns[0].copy(numbers, numbered, size);
    }
    columns[columns.length - 1].copy(lists.child, places, size);
  }

  private void fillFields(StructColumnVector structs, int size, Gather[] columns) {
    for (int i = 0; i < size; i++) {
      places[i] = Gather.placeOf(structs, places[i]);
    }
    for (int i = 0; i < columns.length; i++) {
      columns[i].copy(structs.fields[i], places, size);
    }
  }
}
