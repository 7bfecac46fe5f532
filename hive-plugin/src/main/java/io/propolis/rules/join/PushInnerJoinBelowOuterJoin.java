package io.propolis.rules.join;

import io.propolis.api.Costs;
import io.propolis.api.Hazards;
import io.propolis.api.HiveRule;
import io.propolis.api.Patterns;
import io.propolis.api.Plans;
import io.propolis.api.Statistics;
import io.propolis.api.Verdict;
import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.Subplans;
import io.propolis.rules.common.JoinPlan;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.tools.RelBuilder;

/**
 * Runs a selective inner join before an outer or anti join. Hive's join ordering never does.
 *
 * <pre>
 * Join(a.d = d.d)                LeftJoin(a.k = b.k)
 *   LeftJoin(a.k = b.k)    =&gt;      Join(a.d = d.d)
 *     a, b                           a, d
 *   d                              b
 * </pre>
 *
 * <p>The outer join gives each row of {@code a} its partners, or its padding, whatever other rows
 * there are. So dropping and repeating those rows before it is the same as doing so after it, as
 * long as the inner join reads nothing of {@code b}. That holds for NULL keys, duplicates and empty
 * inputs alike. The same goes for the filters, projections and other joins on the way, if they are
 * deterministic. The inner join meets rows that they would have dropped, so its condition must not
 * be able to fail.
 *
 * <p>It pays if few rows of {@code a} are left for the outer join, and the inner join costs no more
 * in its new place. Each firing puts an inner join below one more outer join, so the rule stops.
 */
final class PushInnerJoinBelowOuterJoin extends HiveRule<PushInnerJoinBelowOuterJoin.Push> {
  /** With fewer, Hive's own order of the joins is left alone. */
  private static final double MIN_ROWS = 10_000;

  PushInnerJoinBelowOuterJoin() {
    super(
        Patterns.any(Join.class, join -> join.getJoinType() == JoinRelType.INNER),
        "Runs a selective inner join before an outer or anti join");
  }

  @Override
  protected Optional<Push> match(RelOptRuleCall call) {
    Join join = call.rel(0);
    List<Push> pushes = new ArrayList<>();
    for (int side = 0; side < 2; side++) {
      JoinPlan plan = side == 0 ? JoinPlan.of(join) : JoinPlan.of(join).swapped();
      List<Step> steps = Step.toOuterJoin(plan);
      if (!steps.isEmpty()) {
        pushes.add(new Push(call, side, steps));
      }
    }
    return pushes.size() < 2 || pays(pushes.get(0), statistics(call)).holds()
        ? pushes.stream().findFirst()
        : Optional.of(pushes.get(1));
  }

  @Override
  protected Verdict correct(Push push) {
    return Verdict.require(
            Expressions.isMovable(push.moved.condition()),
            "the condition is not deterministic, or could fail on other rows")
        .and(
            () ->
                push.steps.stream()
                    .flatMap(step -> Plans.expressions(step.passed).stream())
                    .allMatch(Hazards::isDeterministic),
            "an expression on the way is not deterministic");
  }

  @Override
  protected Verdict pays(Push push, Statistics statistics) {
    return statistics
        .rows(push.moved.left)
        .atLeast(MIN_ROWS, "there are too few rows to save")
        .and(() -> !push.moved.keys().isEmpty(), "the condition has no equality")
        .and(
            () -> Costs.ofMoves(statistics).saves(push.join, build(push), reason(push, statistics)))
        .and(() -> !push.isShared(), "the outer join is computed once for several uses");
  }

  private static String reason(Push push, Statistics statistics) {
    return statistics.rows(push.moved.build()).per(statistics.rows(push.moved.left)).value() > 0.5
        ? "the inner join keeps too many rows"
        : "it would not save enough work";
  }

  @Override
  protected RelNode rewrite(Push push, RelBuilder builder) {
    return build(push);
  }

  private static RelNode build(Push push) {
    RelNode rel = push.moved.build();
    for (int i = push.steps.size() - 1; i >= 0; i--) {
      rel = push.steps.get(i).over(rel);
    }
    return push.side == 0 ? rel : JoinPlan.of(push.join).unswap(rel);
  }

  /** An inner join, and its way down one of its inputs. */
  static final class Push {
    final RelOptRuleCall call;
    final Join join;
    final int side;
    final List<Step> steps;

    /** The join in its new place. */
    final JoinPlan moved;

    Push(RelOptRuleCall call, int side, List<Step> steps) {
      this.call = call;
      this.join = call.rel(0);
      this.side = side;
      this.steps = steps;
      this.moved = steps.get(steps.size() - 1).below;
    }

    boolean isShared() {
      return steps.stream().anyMatch(step -> Subplans.isShared(call, step.passed));
    }
  }
}
