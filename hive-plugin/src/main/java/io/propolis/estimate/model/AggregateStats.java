package io.propolis.estimate.model;

import io.propolis.api.Estimate;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;

/** One row for each group of each grouping set. */
final class AggregateStats extends NodeStats {
  private final Aggregate aggregate;
  private final NodeStats input;

  AggregateStats(Aggregate aggregate, NodeStats input) {
    this.aggregate = aggregate;
    this.input = input;
  }

  @Override
  Estimate countRows() {
    return aggregate.getGroupSets().stream()
        .map(input::distinct)
        .reduce(Estimate.real(0), Estimate::plus);
  }

  @Override
  Column describe(int index) {
    if (index < aggregate.getGroupCount()) {
      return input.column(aggregate.getGroupSet().nth(index));
    }
    AggregateCall call = aggregate.getAggCallList().get(index - aggregate.getGroupCount());
    SqlKind kind = call.getAggregation().getKind();
    if (kind == SqlKind.MIN || kind == SqlKind.MAX) {
      return input.column(call.getArgList().get(0));
    }
    return Column.computed(this::rows, Estimate.real(0), call.getType());
  }

  @Override
  Estimate combine(ImmutableBitSet indexes) {
    if (indexes.length() > aggregate.getGroupCount()) {
      return rows();
    }
    ImmutableBitSet.Builder keys = ImmutableBitSet.builder();
    indexes.forEach(index -> keys.set(aggregate.getGroupSet().nth(index)));
    return input.distinct(keys.build());
  }
}
