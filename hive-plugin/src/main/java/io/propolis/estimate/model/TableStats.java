package io.propolis.estimate.model;

import io.propolis.api.Estimate;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/** The rows that a scan reads. */
final class TableStats extends NodeStats {
  private final StatisticsSource.TableFacts facts;
  private final RelDataType rowType;

  TableStats(StatisticsSource.TableFacts facts, RelDataType rowType) {
    this.facts = facts;
    this.rowType = rowType;
  }

  /** Returns the conjuncts of the filter on the scan that pruning has not settled. */
  List<RexNode> unsettled(List<RexNode> conjuncts) {
    return conjuncts.stream().filter(it -> !facts.isPrunedBy(it)).collect(Collectors.toList());
  }

  @Override
  Estimate countRows() {
    return facts.rows();
  }

  @Override
  Column describe(int index) {
    return facts.column(index);
  }

  @Override
  Optional<SampledRows> findSample() {
    return facts.sample().map(sample -> SampledRows.of(sample, rowType));
  }

  @Override
  Estimate combine(ImmutableBitSet indexes) {
    return sample().filter(SampledRows::refines).isPresent()
        ? sampled(indexes)
        : unsampled(indexes);
  }

  @Override
  Optional<Estimate> distinctAtOrigin(ImmutableBitSet indexes) {
    return sample().filter(it -> !it.refines()).map(unused -> sampled(indexes));
  }

  private Estimate unsampled(ImmutableBitSet indexes) {
    return super.combine(indexes).max(ofOneColumn(indexes));
  }

  private Estimate ofOneColumn(ImmutableBitSet indexes) {
    return indexes.asList().stream()
        .map(index -> column(index).distinct())
        .reduce(Estimate.real(1), Estimate::max);
  }

  private Estimate sampled(ImmutableBitSet indexes) {
    Estimate independent = unsampled(indexes);
    Estimate least = ofOneColumn(indexes);
    // If one column is nearly a key, or the others nearly constant, no sample can say more.
    return independent.isReal() && independent.value() < 1.2 * least.value()
        ? independent
        : sample()
            .flatMap(it -> it.distinct(indexes))
            .map(seen -> seen.min(independent).max(least))
            .orElse(independent);
  }
}
