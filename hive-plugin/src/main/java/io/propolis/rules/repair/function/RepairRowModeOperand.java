package io.propolis.rules.repair.function;

import io.propolis.exec.repair.ExactBytes;
import io.propolis.exec.repair.RepairedFunction;
import io.propolis.exec.repair.WholeDecimal;
import io.propolis.hive.modes.Family;
import io.propolis.hive.modes.FunctionCall;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.jspecify.annotations.Nullable;

/**
 * Gives row-mode functions their operands whole, and nothing more. {@code sqrt} or a cast to DOUBLE
 * of a decimal with over 20 digits before the point is NULL there, and {@code octet_length} of a
 * BINARY is the size of its buffer.
 */
public final class RepairRowModeOperand extends RowModeRepair {
  public RepairRowModeOperand() {
    super("Gives row-mode functions all digits of a decimal, and only the bytes of a BINARY");
  }

  @Override
  @Nullable RepairedFunction standIn(FunctionCall call) {
    if (call.name().equals("Conv")
        || (call.hasOperand(Family.BINARY)
            && call.name().matches("(Octet|Character)Length|MurmurHash"))) {
      return new ExactBytes();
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
}
