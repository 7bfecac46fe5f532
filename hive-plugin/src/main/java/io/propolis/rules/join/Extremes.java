package io.propolis.rules.join;

import io.propolis.api.plan.AggregateCalls;
import io.propolis.api.plan.Calls;
import io.propolis.api.plan.Comparison;
import io.propolis.api.plan.Filters;
import io.propolis.api.plan.Projections;
import io.propolis.api.plan.Subplans;
import io.propolis.rules.common.JoinPlan;
import io.propolis.rules.common.Operators;
import io.propolis.rules.common.StringOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/** One input of a join, reduced to the least and greatest compared value for each key. */
final class Extremes {
  /** The keys, then the extremes. */
  final RelNode rows;

  private final List<RexNode> keys;

  /** Reduces one side. Conjuncts on that side alone are applied first. */
  Extremes(JoinPlan plan, int side, Comparison inequality) {
    keys = keysOf(plan, side);
    List<RexNode> own =
        plan.conjuncts.stream()
            .filter(conjunct -> plan.readsOnly(side, conjunct))
            .map(conjunct -> plan.local(side, conjunct))
            .collect(Collectors.toList());
    List<RexNode> values = new ArrayList<>(keys);
    values.add(StringOrder.byBytes(inequality.value(side), plan.input(side)));
    RelNode input = Projections.of(Filters.of(plan.input(side), own), values);
    List<AggregateCall> calls = new ArrayList<>();
    if (!inequality.wantsLess(1 - side)) {
      calls.add(AggregateCalls.of("min", input, keys.size()));
    }
    if (!inequality.wantsLess(side)) {
      calls.add(AggregateCalls.of("max", input, keys.size()));
    }
    RelNode groups = AggregateCalls.group(input, ImmutableBitSet.range(keys.size()), calls);
    rows = Projections.of(groups, Calls.columnsOf(groups));
  }

  /** Lists one side's key values, each once. */
  static List<RexNode> keysOf(JoinPlan plan, int side) {
    return plan.keys().stream().map(key -> key.value(side)).distinct().collect(Collectors.toList());
  }

  /** Returns the position of a key, given as a value over the input. */
  int positionOf(RexNode key) {
    return keys.indexOf(key);
  }

  /** Returns the column of a key, given as a value over the input. */
  RexNode key(RexNode key) {
    return Operators.column(rows, positionOf(key));
  }

  /** Returns the minimum, the maximum or, for {@code <>}, both. */
  List<RexNode> values() {
    return Operators.columns(rows, keys.size(), Subplans.width(rows));
  }
}
