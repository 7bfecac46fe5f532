package io.propolis.rules.aggregate;

import io.propolis.api.Costs;
import io.propolis.api.Estimate;
import io.propolis.api.HiveRule;
import io.propolis.api.Patterns;
import io.propolis.api.Plans;
import io.propolis.api.Statistics;
import io.propolis.api.Verdict;
import io.propolis.api.plan.Calls;
import io.propolis.api.plan.Subplans;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;
import org.jspecify.annotations.Nullable;

/**
 * Aggregates the large input of a join before the join, so that the join sees one row a key.
 *
 * <pre>
 * Aggregate(d.g; sum(t.v), count(*))      Aggregate(d.g; sum(s), sum(n))
 *   Join(t.k = d.k)                 =&gt;      Join(t.k = d.k)
 *     t, d                                    Aggregate(k; s = sum(v), n = count(*))
 *                                               t
 *                                             d
 * </pre>
 *
 * <p>{@link TwoStages} argues why the rows are the same. The aggregate above stays, so the joins
 * need no unique keys and may be of any type: a partial result is repeated as often as its rows
 * were, and is NULL where an outer join pads. The partial aggregate needs a key, or it would make a
 * row of no rows. An expression moves down only if it cannot fail on rows that the join drops.
 *
 * <p>The rule runs on the ordered joins, and prices every input of every join, however deep. So it
 * usually aggregates after the joins that filter and before those that only look something up, and
 * on both sides of a join that multiplies rows. It stops because it leaves alone an input that is
 * an aggregate, and makes no joins.
 */
final class PushAggregateBelowJoin extends HiveRule<PushAggregateBelowJoin.Choice> {
  /** Below this no plan is built and priced, since a join has many inputs to try. */
  private static final double MIN_ROWS_PER_GROUP = 2;

  PushAggregateBelowJoin() {
    super(
        Patterns.any(Aggregate.class),
        "Aggregates an input of a join first, so that the join sees one row a key");
  }

  @Override
  protected Optional<Choice> match(RelOptRuleCall call) {
    Aggregate aggregate = call.rel(0);
    RelNode top = Plans.input(aggregate, 0);
    List<RexNode> values = Calls.columnsOf(top);
    while (Terms.canInline(values, top)) {
      values = Terms.inline(values, Plans.expressions(top));
      top = Plans.input(top, 0);
    }
    List<Choice> choices = new ArrayList<>();
    Costs costs = new Costs(statistics(call));
    for (Path path : Path.toJoinInputs(top)) {
      if (!(Terms.core(path.end) instanceof Aggregate)) {
        choices.add(new Choice(call, new TwoStages(aggregate, values, top, path), costs));
      }
    }
    return choices.size() < 2 ? choices.stream().findFirst() : best(choices, call);
  }

  /** Takes the cheapest that pays. Failing that, the largest input has the reason worth telling. */
  private Optional<Choice> best(List<Choice> choices, RelOptRuleCall call) {
    Statistics statistics = statistics(call);
    Optional<Choice> cheapest =
        choices.stream()
            .filter(choice -> correct(choice).holds() && pays(choice, statistics).holds())
            .min(Comparator.comparingDouble(choice -> choice.costs.of(choice.plan()).value()));
    if (cheapest.isPresent()) {
      return cheapest;
    }
    return choices.stream()
        .max(
            Comparator.comparing((Choice choice) -> isForced(call) && correct(choice).holds())
                .thenComparingDouble(choice -> statistics.rows(choice.stages.path.end).value()));
  }

  @Override
  protected Verdict correct(Choice choice) {
    return choice.stages.correct();
  }

  @Override
  protected Verdict pays(Choice choice, Statistics statistics) {
    TwoStages stages = choice.stages;
    Estimate rows = statistics.rows(stages.path.end);
    return rows.per(statistics.distinct(stages.path.end, stages.partialKeys))
        .atLeast(MIN_ROWS_PER_GROUP, "there are too few rows a key")
        .and(() -> choice.costs.saves(stages.aggregate, choice.plan()))
        .and(() -> !choice.splitsSharedJoin(), "other parts of the query share the join");
  }

  @Override
  protected RelNode rewrite(Choice choice, RelBuilder builder) {
    return choice.plan();
  }

  /** One input to aggregate first. */
  static final class Choice {
    final TwoStages stages;
    final Costs costs;
    private final RelOptRuleCall call;
    private @Nullable RelNode plan;

    Choice(RelOptRuleCall call, TwoStages stages, Costs costs) {
      this.call = call;
      this.stages = stages;
      this.costs = costs;
    }

    RelNode plan() {
      if (plan == null) {
        plan = stages.build();
      }
      return plan;
    }

    boolean splitsSharedJoin() {
      return stages.path.operators().stream().anyMatch(rel -> Subplans.isShared(call, rel));
    }
  }
}
