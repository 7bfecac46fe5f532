package io.propolis.rules.operator;

import io.propolis.api.Pass;
import io.propolis.api.PassProvider;
import io.propolis.api.PhysicalRule;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** The {@code operator} family. */
public final class OperatorRules implements PassProvider {

  @Override
  public List<Pass> passes() {
    return Collections.emptyList();
  }

  @Override
  public List<PhysicalRule<?>> physicalRules() {
    return Arrays.asList(
        new WindowInBuckets(),
        new ReadNestedParquet(),
        new DecodeOrcInBatches(),
        new DecodeParquetInBatches(),
        new VectorizeTupleList(),
        new RunFunctionsOnBatches(),
        new JoinInBuckets(),
        new AggregateInBuckets(),
        new JoinByFlatTable(),
        new SortInBuckets(),
        new ExplodeInBatches(),
        new SkipSecondShuffle(),
        new SplitSkewedPartitions(),
        new SplitWindowIntoRanges(),
        new LightenColumnStatistics(),
        new LightenAcidWrite());
  }
}
