package io.propolis.api;

import java.util.function.Predicate;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelOptRuleOperand;
import org.apache.calcite.rel.RelNode;

/**
 * Builds operands. Calcite deprecates these factories in favour of a configuration class for each
 * rule.
 */
@SuppressWarnings("deprecation")
public final class Patterns {
  private Patterns() {}

  /**
   * Matches an operator, whatever its inputs.
   *
   * @param type the operator's class
   * @return the operand
   */
  public static RelOptRuleOperand any(Class<? extends RelNode> type) {
    return RelOptRule.operand(type, RelOptRule.any());
  }

  /**
   * Matches an operator that passes a test, whatever its inputs.
   *
   * @param <R> the operator's type
   * @param type the operator's class
   * @param test a cheap test of the operator alone
   * @return the operand
   */
  public static <R extends RelNode> RelOptRuleOperand any(
      Class<R> type, Predicate<? super R> test) {
    return RelOptRule.operandJ(type, null, test, RelOptRule.any());
  }

  /**
   * Matches an operator and its inputs.
   *
   * @param type the operator's class
   * @param first what its first input must match
   * @param rest what the others must match, in order
   * @return the operand
   */
  public static RelOptRuleOperand over(
      Class<? extends RelNode> type, RelOptRuleOperand first, RelOptRuleOperand... rest) {
    return RelOptRule.operand(type, first, rest);
  }
}
