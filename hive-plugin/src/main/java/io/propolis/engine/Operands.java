package io.propolis.engine;

import io.propolis.api.Plans;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelOptRuleOperand;
import org.apache.calcite.plan.RelOptRuleOperandChildPolicy;
import org.apache.calcite.rel.RelNode;

/** Works with rules' operand trees outside a planner. */
final class Operands {
  private Operands() {}

  /** Returns whether any rule could match, which saves copying the plan when none can. */
  static boolean anyMatch(List<RelOptRule> rules, RelNode plan) {
    return Plans.nodes(plan).stream()
        .anyMatch(rel -> rules.stream().anyMatch(rule -> mayMatch(rule.getOperand(), rel)));
  }

  private static boolean mayMatch(RelOptRuleOperand operand, RelNode rel) {
    if (!operand.matches(rel)) {
      return false;
    }
    if (operand.childPolicy != RelOptRuleOperandChildPolicy.SOME) {
      return true;
    }
    List<RelOptRuleOperand> children = operand.getChildOperands();
    return children.size() <= rel.getInputs().size()
        && IntStream.range(0, children.size())
            .allMatch(i -> mayMatch(children.get(i), Plans.input(rel, i)));
  }

  /** Copies an operand tree, since an operand can belong to only one rule. */
  @SuppressWarnings(
      "deprecation") // Calcite's replacement builds operands only from a rule's config.
  static RelOptRuleOperand copy(RelOptRuleOperand operand) {
    List<RelOptRuleOperand> children =
        operand.getChildOperands().stream().map(Operands::copy).collect(Collectors.toList());
    return RelOptRule.operandJ(
        operand.getMatchedClass(),
        null,
        operand::matches,
        new org.apache.calcite.plan.RelOptRuleOperandChildren(operand.childPolicy, children));
  }
}
