package io.propolis.rules.repair.function;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.propolis.exec.function.PlainTimes;
import io.propolis.exec.repair.DateOfText;
import io.propolis.exec.repair.ExactBytes;
import io.propolis.exec.repair.RepairedFunction;
import io.propolis.exec.repair.WholeDecimal;
import io.propolis.hive.modes.Family;
import io.propolis.hive.modes.FunctionCall;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.jspecify.annotations.Nullable;

/**
 * Gives row-mode functions their operands whole, and nothing more. {@code sqrt} or a cast to DOUBLE
 * of a decimal with over 20 digits before the point is NULL there, and {@code octet_length} of a
 * BINARY is the size of its buffer. A cast to DATE reads text as a timestamp, unlike {@code
 * to_date} and unlike the vectorized cast.
 */
public final class RepairRowModeOperand extends RowModeRepair {
  public RepairRowModeOperand() {
    super("Has row-mode functions read wide decimals, BINARY and dates in text rightly");
  }

  @Override
  @Nullable RepairedFunction standIn(FunctionCall call) {
    if (call.name().equals("Conv")
        || (call.hasOperand(Family.BINARY)
            && call.name().matches("(Octet|Character)Length|MurmurHash"))) {
      return new ExactBytes();
    }
    if (call.name().matches("ToDate|DateDiff|Year|Month|DayOfMonth|WeekOfYear")
        || (call.name().equals("Between")
            && call.hasOperand(Family.DATE)
            && !call.hasOperand(Family.TIMESTAMP))) {
      return call.operands.stream().anyMatch(RepairRowModeOperand::mayBeOddDate)
          ? new DateOfText()
          : null;
    }
    if (call.operands.size() > 1 || !call.takes(Family.DECIMAL) || !call.isBuiltIn()) {
      return null;
    }
    DecimalTypeInfo type = (DecimalTypeInfo) call.operands.get(0).getTypeInfo();
    return WholeDecimal.canLose(type.precision(), type.scale())
            && MethodUtils.getAccessibleMethod(
                    call.implementation, "evaluate", HiveDecimalWritable.class)
                != null
        ? new WholeDecimal()
        : null;
  }

  static boolean mayBeOddDate(ExprNodeDesc operand) {
    return Family.of(operand).isIn(Family.STRING, Family.CHAR)
        && FunctionCall.constant(operand)
            .map(it -> it.toString().getBytes(UTF_8))
            .map(it -> PlainTimes.parse(it, 0, it.length) == null)
            .orElse(true);
  }
}
