package io.propolis.estimate.sample;

import io.propolis.api.Estimate;
import java.util.BitSet;

/**
 * Estimates distinct values from the runs in which each turns up, and not from how often: a sorted
 * or clustered file repeats a value among neighbours, which says nothing of the other rows. The
 * unseen values follow from those seen once and twice, by Chao and Lin's estimator for sampling
 * without replacement (Biometrics 68, 2012).
 */
final class DistinctCounts {
  /** Different values meet in one of these now and then, and pass for one seen twice. */
  private static final double HASHES = 0x1p32;

  /** How many values were seen in one, two and more units. */
  private static final class Incidence {
    double once;
    double twice;
    double oftener;

    void add(int units) {
      once += units == 1 ? 1 : 0;
      twice += units == 2 ? 1 : 0;
      oftener += units > 2 ? 1 : 0;
    }

    /** Takes the sampled fraction, and by how many standard errors to lean towards more values. */
    double unseen(double sampled, int units, int lean) {
      if (sampled >= 1 || once == 0) {
        return 0;
      }
      // Among values that mostly repeat, a few rare ones are no sign of many more.
      double repeating = (twice + oftener) / (once + twice + oftener);
      double real = Math.max(0, twice - once * once / HASHES);
      double pairs = Math.max(0, real - lean * Math.sqrt(real)) + (lean < 0 ? 3 : repeating);
      double odds = sampled / (1 - sampled);
      double least = once * once / (2 * pairs * units / Math.max(1, units - 1) + odds * once);
      // Under skew that is only a lower bound. At most, each value seen once is unique.
      return isSkewed() && lean >= 0
          ? least * Math.pow(once / odds / least, lean > 0 ? 0.5 : 0.25)
          : least;
    }

    /** Returns whether more values are frequent than equally likely ones would be. */
    private boolean isSkewed() {
      double mean = 2 * (twice + 1) / once;
      return oftener > 10 + 2 * once / mean * (Math.expm1(mean) - mean - mean * mean / 2);
    }
  }

  private final SamplingDesign design;
  private final Incidence byRun = new Incidence();
  private final Incidence byCluster = new Incidence();
  private final double sampled;
  private double seen;
  private double mostOfOneValue;

  /** The share of a run's values that start in it, and so were not also in the rows before. */
  private final double fresh;

  /**
   * Takes the hashes of the values of some rows, in the order of the rows.
   *
   * @param drawn how many rows were looked at to find those
   */
  DistinctCounts(SamplingDesign design, int[] hashes, int[] rows, int drawn) {
    this.design = design;
    this.sampled = drawn;
    long[] sorted = new long[rows.length];
    BitSet runs = new BitSet();
    for (int i = 0; i < rows.length; i++) {
      runs.set(design.runs[rows[i]]);
      sorted[i] = ((long) hashes[i] << Integer.SIZE) | design.runs[rows[i]];
    }
    sortByHash(sorted);
    double episodes = 0;
    for (int from = 0, to = 0; from < sorted.length; from = to) {
      while (to < sorted.length && sorted[to] >> Integer.SIZE == sorted[from] >> Integer.SIZE) {
        to++;
      }
      episodes += tally(sorted, from, to);
    }
    double runCount = runs.cardinality();
    fresh =
        rows.length > runCount
            ? (episodes - runCount) / (rows.length - runCount) * rows.length / episodes
            : 1;
  }

  /** A stable radix sort, so the runs of one value stay in their order. */
  private static void sortByHash(long[] entries) {
    long[] from = entries;
    long[] to = new long[entries.length];
    for (int shift = Integer.SIZE; shift < Long.SIZE; shift += Byte.SIZE) {
      int[] starts = new int[257];
      for (long entry : from) {
        starts[1 + ((int) (entry >>> shift) & 0xff)]++;
      }
      for (int digit = 1; digit < starts.length; digit++) {
        starts[digit] += starts[digit - 1];
      }
      for (long entry : from) {
        to[starts[(int) (entry >>> shift) & 0xff]++] = entry;
      }
      long[] sorted = to;
      to = from;
      from = sorted;
    }
  }

  /** Counts one value, and returns the runs that it is in. */
  private int tally(long[] sorted, int from, int to) {
    int runs = 1;
    int clusters = 1;
    for (int i = from + 1; i < to; i++) {
      runs += sorted[i] == sorted[i - 1] ? 0 : 1;
      clusters += design.clusters[(int) sorted[i]] == design.clusters[(int) sorted[i - 1]] ? 0 : 1;
    }
    // Where every row was read, those that are kept were drawn one by one.
    runs = design.runs.length < design.total ? runs : to - from;
    seen++;
    mostOfOneValue = Math.max(mostOfOneValue, to - from);
    byRun.add(runs);
    byCluster.add(clusters);
    return runs;
  }

  Estimate distinct() {
    return Estimate.distinctBetween(count(-2), count(0), count(2));
  }

  /** A value seen only a few times may be there by chance. */
  Estimate mostCommon() {
    return Estimate.real(
        Math.max(0, mostOfOneValue - 3 * Math.sqrt(mostOfOneValue) * (1 - sampled / design.total))
            / sampled);
  }

  /** Values that keep to their cluster, such as a day's sessions, grow with the clusters. */
  private double count(int lean) {
    if (!design.skipsClusters()) {
      return Math.max(1, seenAndBetweenRuns(design.total, lean));
    }
    double visited = seenAndBetweenRuns(design.covered, lean);
    double shared = seen + byCluster.unseen(sampled / design.total, design.clusterCount(), lean);
    return Math.max(
        1, Math.max(visited, Math.min(shared, visited * design.total / design.covered)));
  }

  /** A value that reaches into a run from the rows before it has been seen already. */
  private double seenAndBetweenRuns(double rows, int lean) {
    double unseen = byRun.unseen(sampled / rows, design.clusters.length, lean);
    double starting = Math.min(1, fresh * (1 + lean * (1 - fresh) / Math.sqrt(1 + fresh * seen)));
    return seen + Math.max(0, starting * unseen - (1 - fresh) * byRun.once);
  }
}
