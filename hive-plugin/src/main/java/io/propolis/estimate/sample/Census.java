package io.propolis.estimate.sample;

import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** What all values of one column come to. */
final class Census implements ReadBudget.Weighed {
  final double totalBytes;
  final double longest;

  /** The most rows that share a value other than NULL. */
  final double repeats;

  /** Collects the values. */
  static final class Builder {
    private final LongStream.Builder hashes = LongStream.builder();
    private double totalBytes;
    private double longest;

    void add(@Nullable Object value) {
      if (value != null) {
        hashes.add(Values.bits(value));
        totalBytes += Values.size(value);
        longest = Math.max(longest, Values.size(value));
      }
    }

    /** Different values with one hash can only make the count too high. */
    Census build() {
      long[] sorted = hashes.build().sorted().toArray();
      int repeats = 0;
      for (int i = 0; i < sorted.length; i++) {
        repeats += sorted[i - repeats] == sorted[i] ? 1 : 0;
      }
      return new Census(totalBytes, longest, repeats);
    }
  }

  private Census(double totalBytes, double longest, double repeats) {
    this.totalBytes = totalBytes;
    this.longest = longest;
    this.repeats = repeats;
  }

  @Override
  public long bytes() {
    return 0;
  }
}
