package io.propolis.rules.join;

import io.propolis.api.Estimate;
import io.propolis.api.Plans;
import io.propolis.api.Statistics;
import io.propolis.api.Verdict;
import io.propolis.api.plan.Calls;
import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.Filters;
import io.propolis.api.plan.Inlining;
import io.propolis.api.plan.Nulls;
import io.propolis.api.plan.Projections;
import io.propolis.api.plan.Subplans;
import io.propolis.rules.common.JoinPlan;
import io.propolis.rules.common.Operators;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.hadoop.hive.ql.optimizer.calcite.RelOptHiveTable;
import org.apache.hadoop.hive.ql.optimizer.calcite.reloperators.HiveTableScan;

/**
 * Tests a condition that reads only a table's partition columns once a partition, and not once a
 * row. It serves any condition, such as the {@code datediff} of a rolling window.
 *
 * <pre>
 * Join(f(e.dt, c.day))            Join(e.dt = p.dt)
 *   e                      =&gt;       e
 *   c                               Join(f(p.dt, c.day))
 *                                     DISTINCT dt of e, as p
 *                                     c
 * </pre>
 *
 * <p>Each row has its values once in {@code p}, NULL among them, so it meets the partners that it
 * met before, each once. {@code p} is read without the filters on other columns, so it may have
 * values that no joined row has, and the condition must not fail on those. Hive can then prune the
 * partitions that have no partner. The rule stops because the new cross product reads an aggregate.
 */
final class JoinPartitionValuesFirst extends CrossProductRule {
  private static final double MIN_ROWS_PER_VALUE = 100;
  private static final double MIN_PARTNERS = 5;

  /** The values' partners must stay few enough for a map join. */
  private static final double MAX_PAIRS = 10_000_000;

  JoinPartitionValuesFirst() {
    super("Tests a join condition on partition columns once a partition");
  }

  @Override
  boolean recognises(JoinPlan plan) {
    return side(plan).isPresent();
  }

  /** Returns an input of which the condition reads only partition columns. */
  private static Optional<Integer> side(JoinPlan plan) {
    return Stream.of(0, 1)
        .filter(side -> !plan.columnsRead(1 - side).isEmpty() && values(plan, side).isPresent())
        .findFirst();
  }

  private static int sideOf(JoinPlan plan) {
    return side(plan).orElseThrow(IllegalStateException::new);
  }

  /** Returns a plan with all the values that the condition reads of an input, and perhaps more. */
  private static Optional<RelNode> values(JoinPlan plan, int side) {
    RelNode rel = Plans.unwrap(plan.input(side));
    Optional<HiveTableScan> scan = Operators.scanBelow(rel);
    List<RexNode> columns = Calls.columnsOf(rel);
    List<RexNode> values =
        plan.columnsRead(side).asList().stream().map(columns::get).collect(Collectors.toList());
    if (!scan.isPresent() || !hasPartitions(scan.get()) || !Inlining.staysSmall(rel)) {
      return Optional.empty();
    }
    List<RexNode> filter = new ArrayList<>();
    for (; !rel.equals(scan.get()); rel = Plans.input(rel, 0)) {
      if (rel instanceof Project) {
        Project project = (Project) rel;
        values.replaceAll(value -> Projections.below(project, value));
        filter.replaceAll(conjunct -> Projections.below(project, conjunct));
      } else {
        filter.addAll(RelOptUtil.conjunctions(((Filter) rel).getCondition()));
      }
    }
    RelOptHiveTable table = (RelOptHiveTable) scan.get().getTable();
    Predicate<RexNode> isOfPartition =
        value ->
            Expressions.isMovable(value)
                && table.containsPartitionColumnsOnly(Expressions.columns(value));
    boolean keepsPruning =
        filter.stream().allMatch(it -> isOfPartition.test(it) || !readsPartition(it, table));
    filter.removeIf(isOfPartition.negate());
    return keepsPruning
            && !Expressions.columns(values).isEmpty()
            && values.stream().allMatch(isOfPartition)
        ? Optional.of(Operators.distinct(Projections.of(Filters.of(rel, filter), values)))
        : Optional.empty();
  }

  private static boolean hasPartitions(HiveTableScan scan) {
    RelOptHiveTable table = (RelOptHiveTable) scan.getTable();
    return !table.getPartColumns().isEmpty() && !table.getHiveTableMD().isNonNative();
  }

  private static boolean readsPartition(RexNode conjunct, RelOptHiveTable table) {
    return Expressions.columns(conjunct)
        .intersects(ImmutableBitSet.of(table.getPartColInfoMap().keySet()));
  }

  private static RelNode valuesOf(JoinPlan plan) {
    return values(plan, sideOf(plan)).orElseThrow(IllegalStateException::new);
  }

  @Override
  Verdict isSafe(JoinPlan plan) {
    return Verdict.require(
            Expressions.isMovable(plan.condition()), "the condition could fail on other rows")
        .and(
            () ->
                RelOptUtil.getFieldTypeList(valuesOf(plan).getRowType()).stream()
                    .allMatch(Expressions::hasExactEquality),
            "a value is floating-point or of a nested type");
  }

  @Override
  protected Verdict pays(JoinPlan plan, Statistics statistics) {
    Estimate values = statistics.rows(valuesOf(plan));
    Estimate partners = statistics.rows(plan.input(1 - sideOf(plan)));
    return super.pays(plan, statistics)
        .and(() -> partners.atLeast(MIN_PARTNERS, "the other input has few rows"))
        .and(
            () ->
                statistics
                    .rows(plan.input(sideOf(plan)))
                    .per(values)
                    .atLeast(MIN_ROWS_PER_VALUE, "a partition has few rows"))
        .and(() -> values.times(partners).atMost(MAX_PAIRS, "the other input is large"));
  }

  @Override
  boolean isDirect(JoinPlan plan) {
    return !plan.tracks(1 - sideOf(plan));
  }

  @Override
  RelNode direct(JoinPlan plan) {
    int side = sideOf(plan);
    RelNode rows = plan.input(side);
    RelNode other = plan.input(1 - side);
    ImmutableBitSet read = plan.columnsRead(side);
    JoinPlan inner = plan.as(JoinRelType.INNER).with(side, valuesOf(plan), read::indexOf);
    RelNode pairs = Projections.identity((side == 0 ? inner.swapped() : inner).build());
    JoinPlan join = plan.on(Collections.emptyList()).with(1 - side, pairs);
    ImmutableBitSet required = Nulls.requiredBy(plan.condition());
    for (int column : read) {
      RexNode own = Operators.column(rows, column);
      RexNode value = Operators.column(pairs, Subplans.width(other) + read.indexOf(column));
      boolean nullSafe = !required.get(plan.offset(side) + column);
      join = side == 0 ? join.andEqual(own, value, nullSafe) : join.andEqual(value, own, nullSafe);
    }
    return plan.narrow(join);
  }
}
