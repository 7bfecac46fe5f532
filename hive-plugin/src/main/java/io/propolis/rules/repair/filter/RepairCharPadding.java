package io.propolis.rules.repair.filter;

import io.propolis.api.Plans;
import io.propolis.api.Portable;
import io.propolis.api.RepairRule;
import io.propolis.api.plan.Calls;
import io.propolis.api.plan.Expressions;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.tools.RelBuilder;
import org.apache.commons.lang3.StringUtils;

/**
 * Compares a computed CHAR value with a CHAR constant without the constant's padding: {@code
 * lower(c) = CAST('ab' AS CHAR(6))}, and in Hive 4.0 also {@code CASE lower(c) WHEN 'ab'}.
 *
 * <p>Hive's plan pads the constant, and its AST then takes that for a string. Against a column it
 * becomes a CHAR again. Against a function the two are compared as strings, of which only the
 * function's has lost its padding, so they are never equal. The repair strips the constant. It also
 * casts the function to its own type, since a CASE may return such a padded string itself.
 */
public final class RepairCharPadding extends RepairRule<RelNode> {
  /** Creates the rule. */
  public RepairCharPadding() {
    super(
        RelNode.class,
        RepairCharPadding::isEndangered,
        "Ignores the padding of a CHAR constant that is compared with a function's result");
  }

  @Override
  public String ticket() {
    return "HIVE-28792";
  }

  private static boolean isEndangered(RelNode rel) {
    RexBuilder rexBuilder = rel.getCluster().getRexBuilder();
    return Plans.expressions(rel).stream()
        .anyMatch(
            expression -> Expressions.contains(expression, part -> meetsPadding(rexBuilder, part)));
  }

  private static boolean meetsPadding(RexBuilder rexBuilder, RexNode expression) {
    if (!isComparison(expression)) {
      return false;
    }
    List<RexNode> operands = ((RexCall) expression).getOperands();
    if (operands.stream().noneMatch(RepairCharPadding::isComputedChar)) {
      return false;
    }
    return Portable.isSearch(expression)
        ? Expressions.contains(
            Portable.expandSearch(rexBuilder, expression), part -> meetsPadding(rexBuilder, part))
        : operands.stream().anyMatch(RepairCharPadding::isPadded);
  }

  private static boolean isComparison(RexNode expression) {
    return expression instanceof RexCall
        && (expression.isA(SqlKind.COMPARISON)
            || expression.isA(SqlKind.BETWEEN)
            || Expressions.isCall(expression, "in")
            || Portable.isSearch(expression));
  }

  private static boolean isComputedChar(RexNode operand) {
    return operand instanceof RexCall && operand.getType().getSqlTypeName() == SqlTypeName.CHAR;
  }

  private static boolean isPadded(RexNode operand) {
    return operand instanceof RexLiteral
        && operand.getType().getSqlTypeName() == SqlTypeName.CHAR
        && StringUtils.endsWith(RexLiteral.stringValue(operand), " ");
  }

  @Override
  protected RelNode rewrite(RelNode rel, RelBuilder builder) {
    RexBuilder rexBuilder = rel.getCluster().getRexBuilder();
    return rel.accept(
        new RexShuttle() {
          @Override
          public RexNode visitCall(RexCall call) {
            if (!meetsPadding(rexBuilder, call)) {
              return super.visitCall(call);
            }
            if (Portable.isSearch(call)) {
              RexCall spelled = (RexCall) Portable.expandSearch(rexBuilder, call).accept(this);
              return spelled.clone(call.getType(), spelled.getOperands());
            }
            List<RexNode> operands = new ArrayList<>(call.getOperands());
            operands.replaceAll(operand -> unpadded(rel, operand.accept(this)));
            return call.clone(call.getType(), operands);
          }
        });
  }

  private static RexNode unpadded(RelNode rel, RexNode operand) {
    if (isPadded(operand)) {
      return new Calls(rel).string(StringUtils.stripEnd(RexLiteral.stringValue(operand), " "));
    }
    return isComputedChar(operand) && !operand.isA(SqlKind.CAST)
        ? rel.getCluster().getRexBuilder().makeAbstractCast(operand.getType(), operand)
        : operand;
  }
}
