package io.propolis.estimate.model;

import io.propolis.api.Estimate;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.ImmutableBitSet;

/** Inputs one after another, whose values are taken to differ as far as their range leaves room. */
final class UnionStats extends NodeStats {
  private final RelNode union;
  private final List<NodeStats> inputs;

  UnionStats(RelNode union, List<NodeStats> inputs) {
    this.union = union;
    this.inputs = inputs;
  }

  @Override
  Estimate countRows() {
    return sum(NodeStats::rows);
  }

  @Override
  Column describe(int index) {
    Column first = inputs.get(0).column(index);
    Estimate min = first.min;
    Estimate max = first.max;
    Optional<Estimate> gap = first.knownGap();
    for (NodeStats input : inputs) {
      gap = gap.flatMap(known -> input.column(index).knownGap().map(known::min));
      min = min.min(input.column(index).min);
      max = max.with(input.column(index).max, Math::max);
    }
    Estimate room = max.with(min, (high, low) -> high - low + 1);
    boolean isBounded =
        room.isReal()
            && SqlTypeUtil.isIntType(union.getRowType().getFieldList().get(index).getType());
    Supplier<Estimate> distinct =
        () -> {
          Estimate all = sum(input -> input.column(index).distinct());
          return isBounded ? all.min(room) : all;
        };
    Estimate nulls = sum(input -> input.rows().times(input.column(index).nulls)).per(rows());
    Column column = new Column(distinct, nulls, min, max, first.width);
    return gap.map(column::withGap).orElse(column);
  }

  @Override
  Estimate combine(ImmutableBitSet indexes) {
    return sum(input -> input.distinct(indexes)).min(super.combine(indexes));
  }

  private Estimate sum(Function<NodeStats, Estimate> term) {
    return inputs.stream().map(term).reduce(Estimate.real(0), Estimate::plus);
  }
}
