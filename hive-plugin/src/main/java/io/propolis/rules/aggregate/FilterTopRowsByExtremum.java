package io.propolis.rules.aggregate;

import io.propolis.api.Costs;
import io.propolis.api.Estimate;
import io.propolis.api.HiveRule;
import io.propolis.api.Statistics;
import io.propolis.api.Verdict;
import io.propolis.api.plan.Calls;
import io.propolis.api.plan.Filters;
import io.propolis.api.plan.Projections;
import io.propolis.api.plan.Subplans;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexFieldCollation;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Before a window that only finds each partition's first rows, drops the rows whose first order key
 * is not their partition's best. A vectorized aggregate and a map join then spare most rows the
 * shuffle and the sort.
 *
 * <pre>
 * Filter(r = 1)                        Filter(r = 1)
 *   Window(r = rank by k, o DESC)        Window(r = rank by k, o DESC)
 *     t                            =&gt;      Filter(o &gt;= m, or either is NULL)
 *                                            LeftJoin(k)
 *                                              t
 *                                              Aggregate(k; m = max(o)) t
 * </pre>
 *
 * <p>A dropped row comes after one that is kept, so it was not first, and the window still decides
 * among the rest: further keys, their directions, the place of NULLs and ties. So this holds for
 * {@code row_number}, {@code rank} and {@code dense_rank}. Rows with a NULL partition key find no
 * partner and are all kept. The input is read twice, so it must be repeatable. The rule stops
 * because it leaves alone an input that is a left join with an aggregate.
 */
final class FilterTopRowsByExtremum extends HiveRule<TopRows> {
  FilterTopRowsByExtremum() {
    super(TopRows.pattern(), "Keeps from a top-row window the rows that cannot come first");
  }

  @Override
  protected Optional<TopRows> match(RelOptRuleCall call) {
    return TopRows.of(call).filter(top -> !top.orderKeys.isEmpty() && !top.isFilteredByExtremum());
  }

  @Override
  protected Verdict correct(TopRows top) {
    return Windows.canReadTwice(top.project)
        .and(
            () -> Terms.groupExactly(keysAndOrder(top)),
            "a key is floating-point or of a nested type");
  }

  private static List<RexNode> keysAndOrder(TopRows top) {
    return Terms.concat(top.partitionKeys, Collections.singletonList(top.orderKeys.get(0).left));
  }

  @Override
  protected Verdict pays(TopRows top, Statistics statistics) {
    RelNode input = Projections.of(top.project.getInput(), keysAndOrder(top));
    int order = top.partitionKeys.size();
    Estimate partitions = statistics.distinct(input, ImmutableBitSet.range(order));
    // The best value's share, supposing that the values are equally frequent.
    Estimate kept = partitions.per(statistics.distinct(input, ImmutableBitSet.range(order + 1)));
    for (int column = 0; column <= order; column++) {
      kept = kept.plus(statistics.nullFraction(input, column));
    }
    Costs costs = new Costs(statistics);
    Estimate before = costs.of(top.project);
    Estimate window = before.with(costs.of(top.project.getInput()), (all, below) -> all - below);
    return Costs.saves(before, costs.of(withBest(top)).plus(window.times(kept)));
  }

  /** Returns the input, with its partition's best value in the last column. */
  private static RelNode withBest(TopRows top) {
    Remapped input = Windows.input(top.project);
    List<RexNode> keys = Terms.map(top.partitionKeys, input::apply);
    RexFieldCollation order = top.orderKeys.get(0);
    Grouping best = new Grouping(input.plan, keys);
    best.add(order.getDirection().isDescending() ? "max" : "min", input.apply(order.left));
    return Windows.join(
        input.plan, keys, best.build(), JoinRelType.LEFT, new Calls(input.plan)::equal);
  }

  @Override
  protected RelNode rewrite(TopRows top, RelBuilder builder) {
    Calls calls = new Calls(top.project);
    Remapped input = Windows.input(top.project);
    RelNode joined = withBest(top);
    RexNode value = input.apply(top.orderKeys.get(0).left);
    RexNode best = RexInputRef.of(Subplans.width(joined) - 1, joined.getRowType());
    RexNode mayLead =
        calls.or(Arrays.asList(calls.equal(value, best), calls.isNull(value), calls.isNull(best)));
    return top.over(
        Filters.of(joined, Collections.singletonList(mayLead)),
        Terms.map(top.project.getProjects(), input::apply));
  }
}
