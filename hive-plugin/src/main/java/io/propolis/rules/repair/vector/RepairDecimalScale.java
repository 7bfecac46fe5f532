package io.propolis.rules.repair.vector;

import io.propolis.hive.modes.FunctionCall;
import io.propolis.weave.JoinPoint;
import io.propolis.weave.WovenRepair;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import net.bytebuddy.asm.Advice;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPDivide;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPMultiply;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPScaleUpDecimal64;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;

/**
 * Keeps Hive from computing with decimals as longs where it would get their scale wrong. It then
 * takes its next way, on full decimals, and the vertex stays vectorized.
 *
 * <ul>
 *   <li>In a product, it drops the zeros at the end of a constant such as {@code CAST(1.5 AS
 *       DECIMAL(7,2))}, and still counts them.
 *   <li>In a quotient, it takes both sides to have one scale.
 *   <li>In a comparison, it brings a side to the other's scale even if that takes over 18 digits.
 * </ul>
 */
public final class RepairDecimalScale extends WovenRepair {
  public RepairDecimalScale() {
    super(
        "Keeps vectorized products, quotients and comparisons of decimals at the right scale",
        JoinPoint.ql(
            "exec.vector.VectorizationContext", "createDecimal64VectorExpression", OnLongs.class));
  }

  /**
   * Returns whether Hive must not build a function of longs, and then gives it its operands back.
   */
  public static boolean refuses(GenericUDF function, List<ExprNodeDesc> operands, int scale) {
    if (!isWrong(function, operands, scale) || !acts(RepairDecimalScale.class)) {
      return false;
    }
    if (operands.stream().anyMatch(RepairDecimalScale::isScaledUp)) {
      operands.replaceAll(it -> isScaledUp(it) ? it.getChildren().get(0) : it);
    }
    return true;
  }

  private static boolean isWrong(GenericUDF function, List<ExprNodeDesc> operands, int scale) {
    List<ExprNodeDesc> decimals = new ArrayList<>(operands);
    decimals.removeIf(it -> !(it.getTypeInfo() instanceof DecimalTypeInfo));
    if (function instanceof GenericUDFOPMultiply) {
      return decimals.stream()
          .anyMatch(
              it -> constant(it).filter(value -> value.scale() != typeOf(it).scale()).isPresent());
    }
    if (function instanceof GenericUDFOPDivide
        && decimals.stream()
            .anyMatch(it -> !constant(it).isPresent() && typeOf(it).scale() != scale)) {
      return true;
    }
    return !(function instanceof GenericUDFOPScaleUpDecimal64)
        && decimals.stream()
            .mapToInt(
                it ->
                    constant(it)
                        .map(value -> value.precision() - value.scale() + scale)
                        .orElse(typeOf(it).precision()))
            .anyMatch(digits -> digits > HiveDecimalWritable.DECIMAL64_DECIMAL_DIGITS);
  }

  private static boolean isScaledUp(ExprNodeDesc operand) {
    return operand instanceof ExprNodeGenericFuncDesc
        && ((ExprNodeGenericFuncDesc) operand).getGenericUDF()
            instanceof GenericUDFOPScaleUpDecimal64;
  }

  private static Optional<HiveDecimal> constant(ExprNodeDesc operand) {
    return FunctionCall.constant(operand).map(HiveDecimal.class::cast);
  }

  private static DecimalTypeInfo typeOf(ExprNodeDesc operand) {
    return (DecimalTypeInfo) operand.getTypeInfo();
  }

  static final class OnLongs {
    @Advice.OnMethodEnter(skipOn = Advice.OnNonDefaultValue.class)
    static boolean enter(
        @Advice.Argument(1) List<ExprNodeDesc> operands,
        @Advice.Argument(4) int scale,
        @Advice.Argument(8) GenericUDF function) {
      return refuses(function, operands, scale);
    }
  }
}
