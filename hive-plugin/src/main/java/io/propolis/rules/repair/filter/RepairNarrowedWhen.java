package io.propolis.rules.repair.filter;

import io.propolis.weave.JoinPoint;
import io.propolis.weave.WovenRepair;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import net.bytebuddy.asm.Advice;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.TimestampString;
import org.apache.commons.lang3.StringUtils;

/**
 * Keeps {@code CASE k WHEN 1.5} from matching 1, and {@code CASE c WHEN 'abcd'} from matching the
 * 'abc' of a CHAR(3).
 *
 * <p>Hive 4.0 casts each WHEN constant to the operand's type, and so cuts it. No value equals a
 * constant that its type cannot hold, so the repair puts NULL in its place. Later versions turn
 * this form of CASE into comparisons while they parse, and never get here.
 */
public final class RepairNarrowedWhen extends WovenRepair {
  public RepairNarrowedWhen() {
    super(
        "Matches no value with a WHEN constant that its type cannot hold",
        JoinPoint.ql("parse.type.HiveFunctionHelper", "getExpression", Call.class));
  }

  @Override
  public String fixedIn() {
    return "4.1";
  }

  /** Returns a function's operands. Those of CASE are the value, pairs, and perhaps the ELSE. */
  public static List<RexNode> operands(String function, List<RexNode> given, RexBuilder builder) {
    if (!"case".equalsIgnoreCase(function)) {
      return given;
    }
    RelDataType type = given.get(0).getType();
    List<RexNode> operands = new ArrayList<>(given);
    for (int when = 1; when + 1 < given.size(); when += 2) {
      RexNode constant = given.get(when);
      if (constant instanceof RexLiteral
          && !((RexLiteral) constant).isNull()
          && isCut((RexLiteral) constant, type)
          && acts(RepairNarrowedWhen.class)) {
        operands.set(when, builder.makeNullLiteral(type));
      }
    }
    return operands;
  }

  private static boolean isCut(RexLiteral constant, RelDataType type) {
    RelDataType own = constant.getType();
    if (SqlTypeUtil.isExactNumeric(type)) {
      return number(constant).filter(number -> !fits(number, type)).isPresent();
    }
    if (SqlTypeUtil.isCharacter(type) && SqlTypeUtil.isCharacter(own)) {
      String text = RexLiteral.stringValue(constant);
      boolean padded =
          type.getSqlTypeName() == SqlTypeName.CHAR || own.getSqlTypeName() == SqlTypeName.CHAR;
      return (padded ? StringUtils.stripEnd(text, " ") : text).codePoints().count()
          > type.getPrecision();
    }
    return type.getSqlTypeName() == SqlTypeName.DATE
        && own.getSqlTypeName() == SqlTypeName.TIMESTAMP
        && !String.valueOf(constant.getValueAs(TimestampString.class)).endsWith(" 00:00:00");
  }

  private static Optional<BigDecimal> number(RexLiteral constant) {
    RelDataType type = constant.getType();
    if (SqlTypeUtil.isApproximateNumeric(type)) {
      return Optional.ofNullable(constant.getValueAs(Double.class)).map(BigDecimal::valueOf);
    }
    if (SqlTypeUtil.isExactNumeric(type)) {
      return Optional.ofNullable(constant.getValueAs(BigDecimal.class));
    }
    try {
      return SqlTypeUtil.isCharacter(type)
          ? Optional.of(new BigDecimal(RexLiteral.stringValue(constant).trim()))
          : Optional.empty();
    } catch (NumberFormatException e) {
      return Optional.empty();
    }
  }

  private static boolean fits(BigDecimal number, RelDataType type) {
    BigDecimal bare = number.stripTrailingZeros();
    if (SqlTypeUtil.isDecimal(type)) {
      return bare.signum() == 0
          || (bare.scale() <= type.getScale()
              && bare.precision() - bare.scale() <= type.getPrecision() - type.getScale());
    }
    return bare.scale() <= 0
        && bare.compareTo(BigDecimal.valueOf(SqlTypeUtil.getMinValue(type))) >= 0
        && bare.compareTo(BigDecimal.valueOf(SqlTypeUtil.getMaxValue(type))) <= 0;
  }

  static final class Call {
    @Advice.OnMethodEnter
    static void enter(
        @Advice.Argument(0) String function,
        @Advice.Argument(value = 2, readOnly = false) List<RexNode> given,
        @Advice.FieldValue("rexBuilder") RexBuilder builder) {
      given = operands(function, given, builder);
    }
  }
}
