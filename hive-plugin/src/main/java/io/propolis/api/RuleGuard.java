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
  /** Returns one line for {@code propolis rules}. */
  String summary();

  /**
   * Returns where the guarded rule runs: in a phase from {@link Phase#SET_OPS} to {@link
   * Phase#EMPTY_PRUNING}, in {@link Phase#JOIN_ORDER} or in {@link Phase#POST_JOIN}.
   */
  Phase phase();

  /** Returns whether to review the proposals of one of Hive's rules in that phase. */
  boolean guards(RelOptRule rule);

  /**
   * Judges a match before Hive's rule runs. Where this says no, the plan stays as it is, whatever
   * the rule would have proposed or thrown.
   */
  default boolean admits(RelOptRuleCall call) {
    return true;
  }

  /**
   * Returns whether what Hive's rule wants to put in place of the first matched operator gives the
   * right rows.
   */
  default boolean isRight(RelOptRuleCall call, RelNode proposal) {
    return true;
  }

  /**
   * Offers a right plan in place of a proposal that {@link #isRight} refused. Without one, the plan
   * stays as it is.
   */
  default Optional<RelNode> replacement(RelOptRuleCall call, RelNode proposal) {
    return Optional.empty();
  }

  /**
   * Returns the right type of an aggregate with grouping sets, which has none yet, given the one
   * that Hive derives. It is asked in every phase of a query that was written with some. If this
   * throws, the guard is left out of the statement, as it is if {@link #phase} or {@link #guards}
   * does.
   */
  default RelDataType rowType(Aggregate aggregate, RelDataType derived) {
    return derived;
  }

  /**
   * Returns those conditions that do hold, of the ones that Calcite has pulled up from the input of
   * an aggregate with grouping sets. It is asked as {@link #rowType} is, but only where the plan
   * may depend on them.
   */
  default List<RexNode> predicates(Aggregate aggregate, List<RexNode> pulledUp) {
    return pulledUp;
  }

  /**
   * Returns whether a failure is a known crash of the guarded rule. The plan then stays as it was.
   */
  default boolean absorbs(RuntimeException failure) {
    return false;
  }
}
