package io.propolis.api;

import java.util.Optional;
import java.util.function.Predicate;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;

/**
 * The base class of a repair that replaces one operator, which its pattern alone tells from the
 * sound ones. It asks neither whether that is correct nor whether it pays.
 *
 * @param <R> the operator's type
 */
public abstract class RepairRule<R extends RelNode> extends HiveRule<R> implements Repair {
  /** Takes a test for the operators that Hive gets wrong, which no repaired one may pass. */
  protected RepairRule(Class<R> type, Predicate<? super R> faulty, String summary) {
    super(Patterns.any(type, faulty), summary);
  }

  /** Returns the operator. A repair that depends on the rest of the plan may look further. */
  @Override
  protected Optional<R> match(RelOptRuleCall call) {
    return Optional.of(call.rel(0));
  }

  @Override
  protected final Verdict correct(R operator) {
    return Verdict.yes();
  }
}
