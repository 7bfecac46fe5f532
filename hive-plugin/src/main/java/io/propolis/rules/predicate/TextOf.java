package io.propolis.rules.predicate;

import io.propolis.api.plan.Expressions;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.hadoop.hive.ql.parse.type.RexNodeExprFactory;

/** The digits of an integer, or the first characters of a string. Only equality carries over. */
final class TextOf extends Wrapper {
  /** Digits as Hive prints them, few enough for a BIGINT. */
  private static final Pattern INTEGER = Pattern.compile("0|-?[1-9][0-9]{0,18}");

  /** Text whose last character has a successor in ASCII, where all orders of strings agree. */
  private static final Pattern PREFIX = Pattern.compile("[ -~]*[!-}]");

  /** How many characters the text has at most. */
  private final int length;

  private TextOf(RelNode anyOperator, RexNode inner, int length) {
    super(anyOperator, inner);
    this.length = length;
  }

  static Optional<Wrapper> of(RelNode anyOperator, RexCall call) {
    List<RexNode> operands = call.getOperands();
    if (!isString(call)) {
      return Optional.empty();
    }
    if (call.isA(SqlKind.CAST) && SqlTypeUtil.isIntType(operands.get(0).getType())) {
      return Optional.of(new TextOf(anyOperator, operands.get(0), Integer.MAX_VALUE));
    }
    boolean isPrefix =
        Expressions.nameOf(call).matches("substr(ing)?")
            && operands.size() == 3
            && isString(operands.get(0))
            && operands.subList(1, 3).stream().allMatch(TextOf::isInteger)
            && number(operands.get(1)).compareTo(BigDecimal.ONE) == 0;
    return isPrefix
        ? Optional.of(new TextOf(anyOperator, operands.get(0), number(operands.get(2)).intValue()))
        : Optional.empty();
  }

  /** Hive's STRING is a VARCHAR without a limit. */
  private static boolean isString(RexNode value) {
    RelDataType type = value.getType();
    return type.getSqlTypeName() == SqlTypeName.VARCHAR && type.getPrecision() == Integer.MAX_VALUE;
  }

  private static boolean isInteger(RexNode value) {
    return value instanceof RexLiteral
        && !((RexLiteral) value).isNull()
        && value.getType().getSqlTypeName() == SqlTypeName.INTEGER;
  }

  @Override
  Optional<RexNode> equalTo(RexLiteral constant) {
    String text = String.valueOf(constant.getValueAs(String.class));
    if (!isString(inner)) {
      return INTEGER.matcher(text).matches()
          ? innerIs(SqlKind.EQUALS, new BigDecimal(text))
          : Optional.empty();
    }
    if (text.length() != length || !PREFIX.matcher(text).matches()) {
      return Optional.empty();
    }
    String next = text.substring(0, length - 1) + (char) (text.charAt(length - 1) + 1);
    return Optional.of(
        calls.and(
            innerIs(SqlKind.GREATER_THAN_OR_EQUAL, string(text)),
            innerIs(SqlKind.LESS_THAN, string(next))));
  }

  @Override
  Optional<RexNode> above(RexLiteral constant, boolean strict) {
    return Optional.empty();
  }

  private RexNode string(String text) {
    RelDataType type =
        rexBuilder().getTypeFactory().createTypeWithNullability(inner.getType(), false);
    return rexBuilder().makeLiteral(RexNodeExprFactory.makeHiveUnicodeString(text), type, true);
  }
}
