package io.propolis.rules.repair.subquery;

import io.propolis.api.plan.AggregateCalls;
import io.propolis.api.plan.Calls;
import io.propolis.api.plan.Projections;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * An aggregate of a subquery, computed apart for each value of some keys. Those join every grouping
 * set. They come first, where they add only leading zeros to {@code GROUPING__ID}.
 */
final class KeyedAggregate {
  private final Aggregate aggregate;
  private final Calls calls;

  KeyedAggregate(Aggregate aggregate) {
    this.aggregate = aggregate;
    calls = new Calls(aggregate);
  }

  /**
   * Gives the keys, the aggregate's own columns, and the results of further calls.
   *
   * @param input the aggregate's input columns, as expressions on the rows
   * @param further calls on the columns of the rows
   */
  RelNode over(RelNode rows, List<RexNode> keys, List<RexNode> input, List<AggregateCall> further) {
    List<RexNode> columns = new ArrayList<>(keys);
    columns.addAll(input);
    List<AggregateCall> functions = new ArrayList<>();
    aggregate.getAggCallList().forEach(it -> functions.add(AggregateCalls.shift(it, keys.size())));
    further.forEach(it -> functions.add(AggregateCalls.shift(it, columns.size())));
    columns.addAll(Calls.columnsOf(rows));
    ImmutableBitSet front = ImmutableBitSet.range(keys.size());
    List<ImmutableBitSet> sets = new ArrayList<>(aggregate.getGroupSets());
    sets.replaceAll(set -> front.union(set.shift(keys.size())));
    return AggregateCalls.group(
        Projections.of(rows, columns),
        front.union(aggregate.getGroupSet().shift(keys.size())),
        sets,
        functions);
  }

  /**
   * Returns whether a row of the aggregate's own columns is its grand total, by their id, which
   * comes last.
   */
  RexNode isTotal(List<RexNode> own) {
    return aggregate.getGroupCount() == 0
        ? calls.bool(true)
        : calls.equal(
            own.get(own.size() - 1),
            calls.bigint(AggregateCalls.idOfSet(ImmutableBitSet.of(), aggregate.getGroupSet())));
  }

  /** Returns the aggregate's own columns, with the results of no rows where none was found. */
  List<RexNode> orEmpty(RexNode found, List<RexNode> own) {
    List<RexNode> row = new ArrayList<>(own);
    List<RexNode> results = row.subList(aggregate.getGroupCount(), row.size());
    List<RexNode> empty =
        new EmptyAggregates(aggregate).values(results).orElseThrow(AssertionError::new);
    for (int i = 0; i < results.size(); i++) {
      results.set(i, calls.caseWhen(found, results.get(i), empty.get(i)));
    }
    return row;
  }
}
