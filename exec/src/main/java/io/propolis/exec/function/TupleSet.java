package io.propolis.exec.function;

import io.propolis.exec.column.Buffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.serde2.io.DateWritableV2;
import org.apache.hadoop.hive.serde2.io.HiveCharWritable;
import org.apache.hadoop.hive.serde2.io.HiveVarcharWritable;
import org.apache.hadoop.hive.serde2.objectinspector.ConstantObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector.PrimitiveCategory;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.StructTypeInfo;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/**
 * The shortcut of {@link TupleIn}: a hash set of the tuples. Its keys have the integers, dates and
 * texts whose constants are of their own type. If there are other fields, it only rules rows out.
 */
final class TupleSet implements Shortcut.OfNulls {
  private final List<Operand> keyed = new ArrayList<>();
  private final Set<Text> keys = new HashSet<>();
  private final boolean hasAllFields;
  private final Buffer key = new Buffer();
  private final Text probe = new Text();

  private TupleSet(List<Operand> fields, List<ExprNodeDesc> tuples) {
    List<Integer> positions = new ArrayList<>();
    for (int i = 0; i < fields.size(); i++) {
      int position = i;
      if (tuples.stream().allMatch(tuple -> isKey(fields.get(position), tuple, position))) {
        positions.add(position);
        keyed.add(fields.get(position));
      }
    }
    hasAllFields = keyed.size() == fields.size();
    for (ExprNodeDesc tuple : tuples) {
      key.clear();
      positions.forEach(it -> addConstant(fields.get(it), valuesOf(tuple).get(it)));
      keys.add(new Text(probe()));
    }
  }

  static @Nullable Shortcut of(Call call) {
    int last = call.operands.size() - 1;
    List<ExprNodeDesc> tuples = TupleIn.tuplesIn(call.get(last).fixedText());
    return tuples.stream().map(TupleSet::valuesOf).anyMatch(Objects::isNull)
        ? null
        : new TupleSet(call.operands.subList(0, last), tuples);
  }

  private static List<?> valuesOf(ExprNodeDesc tuple) {
    return (List<?>)
        ((ConstantObjectInspector) tuple.getWritableObjectInspector()).getWritableConstantValue();
  }

  private static boolean isKey(Operand field, ExprNodeDesc tuple, int position) {
    Object value = valuesOf(tuple).get(position);
    PrimitiveTypeInfo type =
        (PrimitiveTypeInfo)
            ((StructTypeInfo) tuple.getTypeInfo()).getAllStructFieldTypeInfos().get(position);
    return value != null
        && type.getPrimitiveCategory() == field.category
        && (isNumber(field) || field.is(Kind.TEXT) || field.category == PrimitiveCategory.CHAR)
        // Bytes that are not UTF-8 may equal such a constant.
        && value.toString().indexOf(Operand.REPLACEMENT) < 0;
  }

  private static boolean isNumber(Operand field) {
    return field.is(Kind.INTEGER) || field.is(Kind.DATE);
  }

  private void addConstant(Operand field, Object value) {
    if (value instanceof DateWritableV2) {
      key.putNumber(((DateWritableV2) value).getDays());
    } else if (isNumber(field)) {
      key.putNumber(Long.parseLong(value.toString()));
    } else {
      Text text =
          value instanceof HiveCharWritable
              ? ((HiveCharWritable) value).getTextValue()
              : value instanceof HiveVarcharWritable
                  ? ((HiveVarcharWritable) value).getTextValue()
                  : (Text) value;
      addText(field, text.getBytes(), 0, text.getLength());
    }
  }

  private void addText(Operand field, byte[] bytes, int start, int length) {
    int kept = length;
    while (field.category == PrimitiveCategory.CHAR && kept > 0 && bytes[start + kept - 1] == ' ') {
      kept--;
    }
    key.putNumber(kept);
    if (kept > 0) {
      key.put(bytes, start, kept);
    }
  }

  private Text probe() {
    probe.set(key.data, 0, key.limit);
    return probe;
  }

  /** Row mode gives FALSE, not NULL, for a tuple with a NULL that no constant has. */
  @Override
  public boolean compute(int row, Result result) {
    key.clear();
    for (Operand field : keyed) {
      if (field.isNull(row)) {
        return result.set(row, false);
      } else if (isNumber(field)) {
        key.putNumber(field.number(row));
      } else {
        addText(field, field.bytes(row), field.start(row), field.length(row));
      }
    }
    boolean isFound = keys.contains(probe());
    return (hasAllFields || !isFound) && result.set(row, isFound);
  }
}
