package io.propolis.estimate.model;

import io.propolis.api.Estimate;
import io.propolis.api.spi.StepCounter;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** What is known of one operator's output. Columns are worked out when first asked for. */
abstract class NodeStats {
  /**
   * A join asks its inputs about two sets of columns for each that it is asked about, which doubles
   * at each level. Beyond this many sets, an operator takes its columns for independent.
   */
  private static final int MAX_TRACED_SETS = 256;

  private final Map<Integer, Column> columns = new HashMap<>();
  private final Map<ImmutableBitSet, Estimate> combinations = new HashMap<>();
  private @Nullable Estimate rows;
  private int tracedSets;
  private boolean sampleSought;
  private Optional<SampledRows> sample = Optional.empty();

  abstract Estimate countRows();

  abstract Column describe(int index);

  /** Counts the combinations of two or more columns; by default as if they were independent. */
  Estimate combine(ImmutableBitSet indexes) {
    return independent(indexes);
  }

  /** Finds these rows in a sample, if only filters and projections lie between them and a scan. */
  Optional<SampledRows> findSample() {
    return Optional.empty();
  }

  /**
   * Counts the combinations that some columns have in the one table that they come from, if a
   * sample tells more than {@link #distinct} has used.
   */
  Optional<Estimate> distinctAtOrigin(ImmutableBitSet indexes) {
    return Optional.empty();
  }

  final Optional<SampledRows> sample() {
    if (!sampleSought) {
      sampleSought = true;
      sample = findSample();
    }
    return sample;
  }

  final Estimate mostCommon(ImmutableBitSet indexes) {
    Estimate even = Estimate.real(1).per(distinct(indexes));
    return sample().flatMap(it -> it.mostCommon(indexes)).map(even::max).orElse(even);
  }

  private Estimate independent(ImmutableBitSet indexes) {
    Estimate product = Estimate.real(1);
    for (int index : indexes) {
      product = product.times(distinct(ImmutableBitSet.of(index)));
    }
    return drawn(product, rows());
  }

  final Estimate rows() {
    if (rows == null) {
      rows = countRows();
    }
    return rows;
  }

  final Column column(int index) {
    Column column = columns.get(index);
    if (column == null) {
      StepCounter.take();
      column = describe(index);
      columns.put(index, column);
    }
    return column;
  }

  final Estimate distinct(ImmutableBitSet indexes) {
    if (indexes.isEmpty()) {
      return Estimate.real(1);
    }
    Estimate count = combinations.get(indexes);
    if (count == null) {
      StepCounter.take();
      if (indexes.cardinality() == 1) {
        count = column(indexes.nth(0)).distinct();
      } else {
        count = tracedSets++ < MAX_TRACED_SETS ? combine(indexes) : independent(indexes);
      }
      count = count.min(rows()).map(n -> Math.max(1, n));
      combinations.put(indexes, count);
    }
    return count;
  }

  /** Estimates how many of so many equally likely values turn up in so many draws. */
  static Estimate drawn(Estimate values, Estimate draws) {
    return values.with(
        draws, (v, n) -> v <= 1 ? v : Double.isInfinite(v) ? n : -v * Math.expm1(-n / v));
  }

  /** Estimates how many values still occur once only a fraction of the rows is kept. */
  static Estimate surviving(Estimate values, Estimate rows, Estimate kept) {
    return values.times(
        rows.per(values)
            .with(kept, (each, f) -> 1 - Math.pow(1 - Math.min(1, f), Math.max(1, each))));
  }
}
