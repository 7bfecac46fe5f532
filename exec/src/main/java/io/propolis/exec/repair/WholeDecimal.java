package io.propolis.exec.repair;

import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.HiveDecimalObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.jspecify.annotations.Nullable;

/**
 * Gives a function of one decimal all its digits. Hive converts the operand of such a function to
 * DECIMAL(38,18), unless it is told that the operand has that type.
 */
public final class WholeDecimal extends RepairedFunction {
  private transient HiveDecimalObjectInspector decimals = defaultDecimals();

  private static HiveDecimalObjectInspector defaultDecimals() {
    return PrimitiveObjectInspectorFactory.writableHiveDecimalObjectInspector;
  }

  /** Returns whether the conversion can lose digits of a decimal of this form. */
  public static boolean canLose(int precision, int scale) {
    HiveDecimalObjectInspector kept = defaultDecimals();
    return scale > kept.scale() || precision - scale > kept.precision() - kept.scale();
  }

  @Override
  ObjectInspector inspect(int position, ObjectInspector operand) {
    decimals = (HiveDecimalObjectInspector) operand;
    return defaultDecimals();
  }

  @Override
  @Nullable Object @Nullable [] prepare(DeferredObject[] operands) throws HiveException {
    HiveDecimalWritable value = decimals.getPrimitiveWritableObject(operands[0].get());
    return value != null && canLose(value.precision(), value.scale()) ? new Object[] {value} : null;
  }
}
