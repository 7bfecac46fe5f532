package io.propolis.exec.repair;

import org.apache.hadoop.hive.ql.exec.vector.Decimal64ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.expressions.CastLongToDecimal64;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;

/** Hive's cast of an integer to a short decimal, but NULL for one with too many digits. */
@SuppressWarnings("serial") // Kryo writes expressions, and Java never does.
public final class FittingDecimal extends CastLongToDecimal64 {
  private final String repair;
  private final long greatest;

  /** Takes the place of Hive's expression. */
  public FittingDecimal(String repair, CastLongToDecimal64 original) {
    super(original.inputColumnNum[0], original.getOutputColumnNum());
    this.repair = repair;
    DecimalTypeInfo type = (DecimalTypeInfo) original.getOutputTypeInfo();
    int digits = type.precision() - type.scale();
    greatest = digits == 0 ? 0 : HiveDecimalWritable.getDecimal64AbsMax(digits);
    childExpressions = original.getChildExpressions();
    inputTypeInfos = original.getInputTypeInfos();
    inputDataTypePhysicalVariations = original.getInputDataTypePhysicalVariations();
    outputTypeInfo = type;
    outputDataTypePhysicalVariation = original.getOutputDataTypePhysicalVariation();
  }

  @Override
  protected void scaleUp(
      Decimal64ColumnVector output, LongColumnVector input, int row, long factor) {
    long value = input.vector[row];
    if (-greatest <= value && value <= greatest) {
      output.vector[row] = value * factor;
    } else {
      output.noNulls = false;
      output.isNull[row] = true;
      Corrections.count(repair, 1);
    }
  }
}
