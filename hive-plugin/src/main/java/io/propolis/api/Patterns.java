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

  /** Matches an operator, whatever its inputs. */
  public static RelOptRuleOperand any(Class<? extends RelNode> type) {
    return RelOptRule.operand(type, RelOptRule.any());
  }

  /** Matches an operator that passes a cheap test, whatever its inputs. */
  public static <R extends RelNode> RelOptRuleOperand any(
      Class<R> type, Predicate<? super R> test) {
    return RelOptRule.operandJ(type, null, test, RelOptRule.any());
  }

  /** Matches an operator and its inputs, in order. */
  public static RelOptRuleOperand over(
      Class<? extends RelNode> type, RelOptRuleOperand first, RelOptRuleOperand... rest) {
    return RelOptRule.operand(type, first, rest);
  }
}
