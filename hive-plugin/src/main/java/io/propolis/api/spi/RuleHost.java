package io.propolis.api.spi;

import io.propolis.api.Statistics;
import io.propolis.api.Verdict;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.rel.RelNode;

/** What a {@link io.propolis.api.HiveRule} needs of the planner that runs it. */
public interface RuleHost {
  /** Returns the estimates for the plan under way. */
  Statistics statistics();

  /** Returns whether the "does it pay" test is skipped. */
  boolean isForced();

  /** Returns whether a rule may replace this subtree, or why rewrites keep out of it. */
  Verdict admits(RelNode subtree);

  /** Records that a rule found its shape and left it alone. */
  void declined(RelOptRule rule, Verdict why);
}
