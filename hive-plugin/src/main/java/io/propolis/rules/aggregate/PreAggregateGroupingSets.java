package io.propolis.rules.aggregate;

import io.propolis.api.Costs;
import io.propolis.api.HiveRule;
import io.propolis.api.Patterns;
import io.propolis.api.Plans;
import io.propolis.api.Statistics;
import io.propolis.api.Verdict;
import io.propolis.api.plan.Calls;
import io.propolis.api.plan.UniqueKeys;
import java.util.Optional;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.tools.RelBuilder;

/**
 * Groups once by all keys before ROLLUP, CUBE or GROUPING SETS repeats each row for every set.
 *
 * <pre>
 * Aggregate(cube(a, b); sum(v))  =&gt;  Aggregate(cube(a, b); sum(s))
 *   t                                  Aggregate(a, b; s = sum(v))
 *                                        t
 * </pre>
 *
 * <p>Rows that agree on all keys fall into the same group of every set, so their partial results
 * can stand for them; see {@link TwoStages}. The sets and the order of the keys stay, and with them
 * {@code GROUPING__ID}, {@code grouping()} and the grand total of no rows, whose counts are 0.
 *
 * <p>It pays when the finest groups are much fewer than the rows. The rule stops because it leaves
 * alone an input that is already grouped by the keys it would use.
 */
final class PreAggregateGroupingSets extends HiveRule<TwoStages> {
  /** Above this many sets, Hive by default does the same by itself. */
  private static final int MAX_SETS = 30;

  PreAggregateGroupingSets() {
    super(
        Patterns.any(Aggregate.class, aggregate -> aggregate.getGroupSets().size() > 1),
        "Groups by all keys once before ROLLUP, CUBE or GROUPING SETS repeats the rows");
  }

  @Override
  protected Optional<TwoStages> match(RelOptRuleCall call) {
    Aggregate aggregate = call.rel(0);
    RelNode input = Plans.input(aggregate, 0);
    TwoStages stages = new TwoStages(aggregate, Calls.columnsOf(input), input, Path.at(input));
    return UniqueKeys.isUnique(input, stages.partialKeys) ? Optional.empty() : Optional.of(stages);
  }

  @Override
  protected Verdict correct(TwoStages stages) {
    return stages.correct();
  }

  @Override
  protected Verdict pays(TwoStages stages, Statistics statistics) {
    return Verdict.require(
            stages.aggregate.getGroupSets().size() <= MAX_SETS,
            "Hive groups first by itself when there are so many sets")
        .and(() -> new Costs(statistics).saves(stages.aggregate, stages.build()));
  }

  @Override
  protected RelNode rewrite(TwoStages stages, RelBuilder builder) {
    return stages.build();
  }
}
