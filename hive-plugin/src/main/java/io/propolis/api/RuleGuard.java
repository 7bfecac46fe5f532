package io.propolis.api;

import java.util.List;
import java.util.Optional;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;

/**
 * A repair that reviews what one of Hive's own rules proposes, and refuses or replaces it where it
 * would give wrong rows. If the guard itself fails, the proposal is refused. The simple class name
 * is its name, and its family is {@code repair}.
 */
public interface RuleGuard extends Repair {
  /**
   * Says what the guard does.
   *
   * @return one line for {@code propolis rules}
   */
  String summary();

  /**
   * Tells where the guarded rule runs.
   *
   * @return a phase from {@link Phase#SET_OPS} to {@link Phase#EMPTY_PRUNING}, {@link
   *     Phase#JOIN_ORDER} or {@link Phase#POST_JOIN}
   */
  Phase phase();

  /**
   * Picks the rule to guard.
   *
   * @param rule each of Hive's rules in the phase
   * @return whether to review its proposals
   */
  boolean guards(RelOptRule rule);

  /**
   * Judges a match before Hive's rule runs. Where this says no, the plan stays as it is, whatever
   * the rule would have proposed or thrown.
   *
   * @param call the operators that Hive's rule matched
   * @return whether the rule may go on; by default true
   */
  default boolean admits(RelOptRuleCall call) {
    return true;
  }

  /**
   * Reviews one proposal, for a guard that must see it.
   *
   * @param call the operators that Hive's rule matched
   * @param proposal what it wants to put in place of the first of them
   * @return whether the proposal gives the right rows; by default true
   */
  default boolean isRight(RelOptRuleCall call, RelNode proposal) {
    return true;
  }

  /**
   * Offers a right plan in place of a wrong proposal.
   *
   * @param call the operators that Hive's rule matched
   * @param proposal the proposal that {@link #isRight} refused
   * @return the replacement, or by default empty, which leaves the plan as it is
   */
  default Optional<RelNode> replacement(RelOptRuleCall call, RelNode proposal) {
    return Optional.empty();
  }

  /**
   * Reviews the type that Hive derives for an aggregate with grouping sets, in every phase of a
   * query that was written with some. If this throws, the guard is left out of the statement, as it
   * is if {@link #phase} or {@link #guards} does.
   *
   * @param aggregate the operator, which has no row type yet
   * @param derived the type that Hive would give it
   * @return the right type; by default {@code derived}
   */
  default RelDataType rowType(Aggregate aggregate, RelDataType derived) {
    return derived;
  }

  /**
   * Reviews the conditions that Calcite takes to hold for every row of an aggregate with grouping
   * sets, under the same terms as {@link #rowType}. It is asked only where the plan may depend on
   * them.
   *
   * @param aggregate the operator
   * @param pulledUp conditions on its output, derived from those on its input
   * @return those that do hold; by default all
   */
  default List<RexNode> predicates(Aggregate aggregate, List<RexNode> pulledUp) {
    return pulledUp;
  }

  /**
   * Recognises a known crash of the guarded rule, after which the plan stays as it was.
   *
   * @param failure what the rule threw
   * @return true if the statement may go on
   */
  default boolean absorbs(RuntimeException failure) {
    return false;
  }
}
