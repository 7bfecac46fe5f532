package io.propolis.rules.notnull;

import io.propolis.api.Costs;
import io.propolis.api.HiveRule;
import io.propolis.api.Patterns;
import io.propolis.api.Plans;
import io.propolis.api.Statistics;
import io.propolis.api.Verdict;
import io.propolis.api.plan.AggregateCalls;
import io.propolis.api.plan.Calls;
import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.Filters;
import io.propolis.api.plan.Nulls;
import io.propolis.api.plan.Projections;
import io.propolis.api.plan.Subplans;
import io.propolis.rules.common.AggregatedRows;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Drops the rows in which every aggregate function finds only NULL. Above an outer join, that makes
 * the join inner.
 *
 * <pre>
 * Aggregate(sum(b.v))              Aggregate(sum(b.v))
 *   LeftJoin(a, b)           =>      Filter(b.v IS NOT NULL)
 *                                      LeftJoin(a, b)
 * </pre>
 *
 * <p>It is correct if
 *
 * <ul>
 *   <li>every function skips NULL, and has an argument that some NULL column makes NULL. {@code
 *       count(*)} and {@code sum(coalesce(v, 0))} have none. With several functions, a row stays if
 *       any of them needs it;
 *   <li>a group that loses all its rows was not returned anyway: HAVING fails when the counts are
 *       zero and the rest NULL. A global aggregate gives its row for empty input too.
 * </ul>
 *
 * <p>It pays if a join stops being outer, or if statistics show that a fifth of the rows go. It
 * stops when the filter is there, or the columns are known to have values.
 */
public final class InferNotNullFromAggregate extends HiveRule<InferNotNullFromAggregate.Shape> {
  /** Creates the rule. */
  public InferNotNullFromAggregate() {
    super(
        Patterns.any(RelNode.class, rel -> AggregatedRows.isTop(rel) && find(rel).isPresent()),
        "Drops rows in which all aggregates find NULL, which makes outer joins inner");
  }

  static final class Shape {
    private final AggregatedRows rows;
    private final RexNode needed;

    private Shape(AggregatedRows rows, RexNode needed) {
      this.rows = rows;
      this.needed = needed;
    }
  }

  @Override
  protected Optional<Shape> match(RelOptRuleCall call) {
    return find(call.rel(0));
  }

  private static Optional<Shape> find(RelNode top) {
    AggregatedRows rows = new AggregatedRows(top);
    Set<ImmutableBitSet> required = new LinkedHashSet<>();
    rows.functions().forEach(call -> required.add(Nulls.columnsNeededBy(rows.arguments(call))));
    if (required.isEmpty() || required.contains(ImmutableBitSet.of())) {
      return Optional.empty();
    }
    ImmutableBitSet known = Nulls.notNullColumns(rows.source);
    Calls calls = new Calls(top);
    RexNode needed =
        calls.or(
            required.stream()
                .map(columns -> Filters.notNull(rows.source, columns.except(known)))
                .collect(Collectors.toList()));
    return required.stream().anyMatch(known::contains) || rows.isFilteredBy(needed)
        ? Optional.empty()
        : Optional.of(new Shape(rows, needed));
  }

  @Override
  protected Verdict correct(Shape shape) {
    AggregatedRows rows = shape.rows;
    return Verdict.require(
            rows.functions().stream()
                .allMatch(call -> AggregateCalls.isStandard(call.getAggregation())),
            "a function is not known to skip NULL")
        .and(rows::mayLoseEmptyGroups, "a group with only NULLs would vanish")
        .and(() -> rows.canBeFilteredBy(shape.needed));
  }

  @Override
  protected Verdict pays(Shape shape, Statistics statistics) {
    RelNode source = shape.rows.source;
    if (tightensJoin(source, shape.needed)) {
      return Verdict.yes();
    }
    return Verdict.require(
            !isAnsweredByStatistics(shape.rows), "Hive may answer from statistics alone")
        .and(() -> new Costs(statistics).filters(source, shape.needed, "few are NULL"));
  }

  private static boolean isAnsweredByStatistics(AggregatedRows rows) {
    return rows.source instanceof TableScan
        && rows.aggregate.getGroupCount() == 0
        && rows.functions().stream().noneMatch(call -> AggregateCalls.nameOf(call).equals("sum"));
  }

  /** Follows a condition down, to see whether it rejects the padded rows of an outer join. */
  private static boolean tightensJoin(RelNode rel, RexNode condition) {
    if (rel instanceof Project && !Subplans.isWindow(rel)) {
      return tightensJoin(Plans.input(rel, 0), Projections.below((Project) rel, condition));
    }
    if (rel instanceof Filter) {
      return tightensJoin(Plans.input(rel, 0), condition);
    }
    if (rel instanceof Aggregate && ((Aggregate) rel).getAggCallList().isEmpty()) {
      ImmutableBitSet keys = ((Aggregate) rel).getGroupSet();
      RelNode input = Plans.input(rel, 0);
      return tightensJoin(
          input,
          Expressions.substitute(
              condition, key -> RexInputRef.of(keys.nth(key.getIndex()), input.getRowType())));
    }
    if (!(rel instanceof Join)) {
      return false;
    }
    Join join = (Join) rel;
    int width = Subplans.width(join.getLeft());
    return TightenOuterJoin.typeUnder(condition, join) != join.getJoinType()
        || RelOptUtil.conjunctions(condition).stream()
            .anyMatch(conjunct -> tightensInput(join, conjunct, width));
  }

  private static boolean tightensInput(Join join, RexNode conjunct, int width) {
    ImmutableBitSet columns = Expressions.columns(conjunct);
    if (columns.length() <= width) {
      return tightensJoin(Plans.input(join, 0), conjunct);
    }
    return columns.nth(0) >= width
        && tightensJoin(Plans.input(join, 1), RexUtil.shift(conjunct, -width));
  }

  @Override
  protected RelNode rewrite(Shape shape, RelBuilder builder) {
    return shape.rows.filtered(shape.needed);
  }
}
