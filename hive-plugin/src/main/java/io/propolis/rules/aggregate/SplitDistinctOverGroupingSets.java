package io.propolis.rules.aggregate;

import io.propolis.api.HiveRule;
import io.propolis.api.Patterns;
import io.propolis.api.Statistics;
import io.propolis.api.Verdict;
import io.propolis.api.plan.AggregateCalls;
import java.util.Optional;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.tools.RelBuilder;

/**
 * Removes the duplicates of a DISTINCT aggregate under ROLLUP, CUBE or GROUPING SETS by grouping.
 * Hive sends all values of a group to one reducer, those of the grand total too, in row mode.
 *
 * <pre>
 * Aggregate(cube(a, b); count(DISTINCT u), sum(v))
 *   t
 * =&gt;
 * Aggregate(a, b, id; count(u), sum(s))
 *   Aggregate(each set of cube(a, b), with u; s = sum(v), id = GROUPING__ID)
 *     t
 * </pre>
 *
 * <p>Each lower set has every value once a group. The id keeps a subtotal's NULL apart from one in
 * the data, and gives the query's {@code GROUPING__ID}. {@link DistinctGroups} restores the grand
 * total of an empty input. The rule stops because it leaves no DISTINCT.
 */
final class SplitDistinctOverGroupingSets extends HiveRule<DistinctGroups> {
  /** Measured. {@code Costs} does not see that one reducer gets the grand total's values. */
  private static final double MIN_GROUPS = 100_000;

  /** Above this many sets, Hive by default adds a stage. */
  private static final int MAX_SETS = 30;

  SplitDistinctOverGroupingSets() {
    super(
        Patterns.any(
            Aggregate.class,
            aggregate ->
                aggregate.getGroupSets().size() > 1
                    && !AggregateCalls.distinctLists(aggregate).isEmpty()),
        "Computes DISTINCT aggregates under ROLLUP, CUBE or GROUPING SETS by grouping twice");
  }

  @Override
  protected Optional<DistinctGroups> match(RelOptRuleCall call) {
    return Optional.of(new DistinctGroups(call.rel(0)));
  }

  @Override
  protected Verdict correct(DistinctGroups groups) {
    return groups.correct();
  }

  @Override
  protected Verdict pays(DistinctGroups groups, Statistics statistics) {
    return Verdict.require(groups.lowerSets() <= MAX_SETS, "there would be too many sets")
        .and(() -> groups.groups(statistics).atLeast(MIN_GROUPS, "there are few distinct values"));
  }

  @Override
  protected RelNode rewrite(DistinctGroups groups, RelBuilder builder) {
    return groups.build();
  }
}
