package io.propolis.rules.join;

import io.propolis.api.Costs;
import io.propolis.api.HiveRule;
import io.propolis.api.Patterns;
import io.propolis.api.Plans;
import io.propolis.api.Statistics;
import io.propolis.api.Verdict;
import io.propolis.api.plan.Calls;
import io.propolis.api.plan.Comparison;
import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.Projections;
import io.propolis.api.plan.Subplans;
import io.propolis.rules.common.JoinPlan;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Splits the full join of a large snapshot and a small delta into map joins. Hive shuffles and
 * sorts both inputs of a full join, and merges them in row mode.
 *
 * <pre>
 * FullJoin(a.k = b.k)          UnionAll
 *   a                   =&gt;       LeftJoin(a.k = b.k) a, b
 *   b                            Project(NULL, ..., b.*)
 *                                  AntiJoin(b.k = a.k)
 *                                    b
 *                                    SemiJoin(a.k = b.k) a, b
 * </pre>
 *
 * <p>A full join is a left join and the right rows without a partner, whatever the condition, and
 * with duplicates and NULL keys. The semi join drops only rows whose keys match nothing, so that
 * the large input is not shuffled for the anti join either. Both inputs are read again, and must be
 * repeatable. A projection over the join goes into both branches, so that a write shuffles each
 * column once and not once a side. The rule stops because it leaves no full join.
 */
final class SplitFullJoin extends HiveRule<SplitFullJoin.Sides> {
  SplitFullJoin() {
    super(
        Patterns.any(
            RelNode.class,
            rel -> isFullJoin(rel) || (isPlainProjection(rel) && isFullJoin(Plans.input(rel, 0)))),
        "Splits a full join with a small input into a left and an anti map join");
  }

  private static boolean isFullJoin(RelNode rel) {
    return rel instanceof Join && ((Join) rel).getJoinType() == JoinRelType.FULL;
  }

  private static boolean isPlainProjection(RelNode rel) {
    return rel instanceof Project
        && !Subplans.isWindow(rel)
        && Plans.expressions(rel).stream().allMatch(Expressions::isMovable)
        && RelOptUtil.getFieldTypeList(rel.getRowType()).stream().allMatch(SqlTypeUtil::isAtomic);
  }

  @Override
  protected Optional<Sides> match(RelOptRuleCall call) {
    RelNode top = call.rel(0);
    Join join = (Join) (top instanceof Join ? top : Plans.input(top, 0));
    if (JoinPlan.of(join).keys().isEmpty()) {
      return Optional.empty();
    }
    Statistics statistics = statistics(call);
    return Optional.of(
        new Sides(
            top,
            join,
            statistics.rows(join.getLeft()).value() < statistics.rows(join.getRight()).value()));
  }

  @Override
  protected Verdict correct(Sides sides) {
    JoinPlan plan = sides.plan;
    return CrossProductRule.isRepeatable(plan.left, plan.right)
        .and(
            () -> Expressions.isMovable(plan.condition()),
            "the condition is not deterministic, or could fail")
        .and(
            () -> plan.keys().stream().allMatch(key -> key.isExact() && !key.isNullSafe()),
            "a key is floating-point, nested, converted or null-safe")
        .and(
            () ->
                RelOptUtil.getFieldTypeList(sides.join.getRowType()).stream()
                    .allMatch(SqlTypeUtil::isAtomic),
            "Hive cannot cast NULL to the type of a column");
  }

  @Override
  protected Verdict pays(Sides sides, Statistics statistics) {
    // Under a write, the union gets a vertex that saves() does not see, beside the rewrite's three.
    return statistics
        .rows(sides.plan.left)
        .atLeast(Costs.rowsWorth(4), "there are too few rows to save")
        .and(
            () ->
                statistics.broadcasts(
                    sides.plan.right, ImmutableBitSet.range(Subplans.width(sides.plan.right))))
        .and(
            () ->
                new Costs(statistics)
                    .saves(sides.top, build(sides), "reading the inputs again costs too much"));
  }

  @Override
  protected RelNode rewrite(Sides sides, RelBuilder builder) {
    return build(sides);
  }

  private static RelNode build(Sides sides) {
    JoinPlan plan = sides.plan;
    ImmutableBitSet read = plan.columnsRead(0);
    JoinPlan narrow = plan.with(0, Projections.select(plan.left, read), read::indexOf);
    JoinPlan keyed =
        narrow.on(narrow.keys().stream().map(Comparison::conjunct).collect(Collectors.toList()));
    ImmutableBitSet keys = keyed.columnsRead(1);
    RelNode partners =
        keyed
            .with(1, Projections.select(plan.right, keys), keys::indexOf)
            .as(JoinRelType.SEMI)
            .filtered()
            .build();
    RelNode unmatched = narrow.with(0, partners).swapped().as(JoinRelType.ANTI).build();
    RelNode matched = plan.as(JoinRelType.LEFT).filtered().build();
    RelNode union =
        Subplans.unionAll(
            Arrays.asList(sides.finish(matched), sides.finish(plan.pad(1, unmatched))));
    return Calls.conform(union, sides.top.getRowType());
  }

  /** A full join, and the same with its larger input on the left. */
  static final class Sides {
    /** The join, or the projection over it. */
    final RelNode top;

    final Join join;
    final JoinPlan plan;
    private final boolean swapped;

    Sides(RelNode top, Join join, boolean swapped) {
      this.top = top;
      this.join = join;
      this.swapped = swapped;
      plan = swapped ? JoinPlan.of(join).swapped() : JoinPlan.of(join);
    }

    /** Gives a branch the top's columns. */
    RelNode finish(RelNode branch) {
      RelNode rows =
          Calls.conform(swapped ? JoinPlan.of(join).unswap(branch) : branch, join.getRowType());
      return top instanceof Join ? rows : Subplans.withInput(top, 0, rows);
    }
  }
}
