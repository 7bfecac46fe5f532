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
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.tools.RelBuilder;
import org.apache.commons.lang3.StringUtils;

/**
 * Hides the padding of a CHAR constant from the functions and comparisons that read it, as in
 * {@code concat(c, s) … WHERE c = 'ab'} or {@code lower(c) = CAST('ab' AS CHAR(6))}.
 *
 * <p>Hive's plan pads the constant, and its AST then takes that for a string. Compared with a CHAR
 * column it becomes a CHAR again, and a selected CHAR is shown padded anyway. For any other reader
 * the repair strips the constant. A CASE that may return one is cast to its own type instead.
 */
public final class RepairCharPadding extends RepairRule<RelNode> {
  /** Creates the rule. */
  public RepairCharPadding() {
    super(
        RelNode.class,
        RepairCharPadding::isEndangered,
        "Hides the padding of a CHAR constant from functions and comparisons");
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
    if (!(expression instanceof RexCall)
        || expression instanceof RexOver
        || isChar(expression)
        || Expressions.isNested(expression.getType())) {
      return false;
    }
    List<RexNode> operands = ((RexCall) expression).getOperands();
    if (isComparison(expression)
        && operands.stream()
            .allMatch(it -> it instanceof RexLiteral || (isChar(it) && !(it instanceof RexCall)))
        && operands.stream().anyMatch(it -> !(it instanceof RexLiteral))) {
      return false;
    }
    return Portable.isSearch(expression)
        ? isChar(operands.get(0))
            && Expressions.contains(
                Portable.expandSearch(rexBuilder, expression),
                part -> meetsPadding(rexBuilder, part))
        : operands.stream().anyMatch(RepairCharPadding::isPadded);
  }

  private static boolean isComparison(RexNode expression) {
    return expression.isA(SqlKind.COMPARISON)
        || expression.isA(SqlKind.BETWEEN)
        || Expressions.isCall(expression, "in")
        || Portable.isSearch(expression);
  }

  private static boolean isChar(RexNode value) {
    return value.getType().getSqlTypeName() == SqlTypeName.CHAR;
  }

  /** Tells a padded constant, and a function such as CASE that passes one on. */
  private static boolean isPadded(RexNode operand) {
    if (!isChar(operand) || operand.isA(SqlKind.CAST)) {
      return false;
    }
    return operand instanceof RexLiteral
        ? StringUtils.endsWith(RexLiteral.stringValue(operand), " ")
        : Plans.operands(operand).stream().anyMatch(RepairCharPadding::isPadded);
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
    if (!isPadded(operand)) {
      return operand;
    }
    return operand instanceof RexLiteral
        ? new Calls(rel).string(StringUtils.stripEnd(RexLiteral.stringValue(operand), " "))
        : rel.getCluster().getRexBuilder().makeAbstractCast(operand.getType(), operand);
  }
}
