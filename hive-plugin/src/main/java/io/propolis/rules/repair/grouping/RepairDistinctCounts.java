package io.propolis.rules.repair.grouping;

import io.propolis.api.Phase;
import io.propolis.api.Plans;
import io.propolis.api.RepairGuard;
import io.propolis.api.plan.AggregateCalls;
import io.propolis.api.plan.Calls;
import io.propolis.api.plan.Projections;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.hadoop.hive.ql.optimizer.calcite.rules.HiveExpandDistinctAggregatesRule;

/**
 * Corrects the grouping sets by which Hive computes several DISTINCT counts that stand alone.
 *
 * <pre>
 * Aggregate(g; count(DISTINCT x), count(DISTINCT x, y))
 * =&gt;
 * Aggregate(g; count(1 if id = 1 AND x IS NOT NULL),
 *              count(1 if id = 0 AND x IS NOT NULL AND y IS NOT NULL))
 *   Aggregate(sets (g, x), (g, x, y); id = GROUPING__ID)
 * </pre>
 *
 * <p>Hive tests for NULL only in a count of one column. It also takes two counts for the same if
 * their sets are, as with {@code count(DISTINCT x)} and {@code count(DISTINCT g, x)}, and then
 * reads the result from the wrong column. A single count of several columns becomes one without
 * DISTINCT, which does not compile. The repair builds the same plan without those faults.
 *
 * <p>Hive's own test {@code multi_count_distinct_null.q} expects the wrong counts.
 */
public final class RepairDistinctCounts extends RepairGuard {
  /** Creates the guard. */
  public RepairDistinctCounts() {
    super(
        Phase.DISTINCT_AGGREGATES,
        rule -> rule instanceof HiveExpandDistinctAggregatesRule,
        "Skips NULLs in a DISTINCT count of several columns, and keeps such counts apart");
  }

  @Override
  public boolean isRight(RelOptRuleCall call, RelNode proposal) {
    Aggregate aggregate = call.rel(0);
    List<AggregateCall> counts = aggregate.getAggCallList();
    if (counts.stream().anyMatch(it -> isCount(it) && it.getArgList().size() > 1)) {
      return false;
    }
    if (counts.size() == 1 || !counts.stream().allMatch(RepairDistinctCounts::isCount)) {
      return true;
    }
    // Hive also takes a column's place in the input for its place among the keys.
    ImmutableBitSet keys = keys(aggregate);
    return (aggregate.getGroupCount() == 0 || sets(aggregate).size() == counts.size())
        && keys.length() == keys.cardinality();
  }

  @Override
  public Optional<RelNode> replacement(RelOptRuleCall call, RelNode proposal) {
    Aggregate aggregate = call.rel(0);
    if (!aggregate.getAggCallList().stream().allMatch(RepairDistinctCounts::isCount)) {
      return Optional.empty();
    }
    RelNode input = Plans.input(aggregate, 0);
    ImmutableBitSet keys = keys(aggregate);
    List<ImmutableBitSet> sets = sets(aggregate);
    RelNode distinct =
        AggregateCalls.group(
            input,
            keys,
            sets,
            sets.size() == 1
                ? Collections.emptyList()
                : Collections.singletonList(AggregateCalls.groupingId(input)));

    Calls calls = new Calls(aggregate);
    List<RexNode> columns = Calls.columnsOf(distinct);
    List<RexNode> values = new ArrayList<>();
    aggregate.getGroupSet().forEach(key -> values.add(columns.get(keys.indexOf(key))));
    for (AggregateCall count : aggregate.getAggCallList()) {
      List<RexNode> tests = new ArrayList<>();
      if (sets.size() > 1) {
        long id = AggregateCalls.idOfSet(set(aggregate, count), keys);
        tests.add(calls.equal(columns.get(keys.cardinality()), calls.bigint(id)));
      }
      count.getArgList().forEach(it -> tests.add(calls.isNotNull(columns.get(keys.indexOf(it)))));
      values.add(calls.onlyIf(calls.and(tests), calls.literal(1)));
    }
    RelNode marked = Projections.of(distinct, values);

    List<AggregateCall> counts = new ArrayList<>();
    for (int column = aggregate.getGroupCount(); column < values.size(); column++) {
      counts.add(AggregateCalls.of("count", marked, column));
    }
    return Optional.of(
        Calls.conform(
            AggregateCalls.group(marked, ImmutableBitSet.range(aggregate.getGroupCount()), counts),
            aggregate.getRowType()));
  }

  private static boolean isCount(AggregateCall call) {
    return AggregateCalls.nameOf(call).equals("count");
  }

  private static ImmutableBitSet keys(Aggregate aggregate) {
    return aggregate.getGroupSet().union(AggregateCalls.distinctArguments(aggregate));
  }

  private static List<ImmutableBitSet> sets(Aggregate aggregate) {
    return aggregate.getAggCallList().stream()
        .map(count -> set(aggregate, count))
        .distinct()
        .collect(Collectors.toList());
  }

  private static ImmutableBitSet set(Aggregate aggregate, AggregateCall count) {
    return aggregate.getGroupSet().union(ImmutableBitSet.of(count.getArgList()));
  }
}
