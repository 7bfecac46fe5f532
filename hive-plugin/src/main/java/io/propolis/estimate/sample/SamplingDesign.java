package io.propolis.estimate.sample;

import java.util.Arrays;
import java.util.List;
import java.util.Random;

/**
 * How a sample's rows were drawn, which is what tells how far they can be trusted. Rows come in
 * runs, and runs in clusters: partitions, files or blocks, of which only some were visited.
 */
final class SamplingDesign {
  /** For each row, its run. */
  final short[] runs;

  /** For each run, its cluster. */
  final int[] clusters;

  /** The rows whose values are kept: one at random of each few neighbours. */
  final int[] kept;

  /** The rows of the visited clusters. */
  final double covered;

  /** The rows of the partition set. */
  final double total;

  SamplingDesign(
      List<Integer> runLengths,
      List<Integer> clusterOfRun,
      double covered,
      double total,
      int mostKept) {
    runs = new short[runLengths.stream().mapToInt(it -> it).sum()];
    clusters = clusterOfRun.stream().mapToInt(it -> it).toArray();
    for (int run = 0, row = 0; run < runLengths.size(); row += runLengths.get(run++)) {
      Arrays.fill(runs, row, row + runLengths.get(run), (short) run);
    }
    this.total = Math.max(total, runs.length);
    this.covered = Math.min(this.total, Math.max(covered, runs.length));
    Random random = new Random(0);
    kept = new int[Math.min(mostKept, runs.length)];
    for (int i = 0; i < kept.length; i++) {
      int from = (int) ((long) runs.length * i / kept.length);
      kept[i] = from + random.nextInt((int) (runs.length * (i + 1L) / kept.length) - from);
    }
  }

  int clusterCount() {
    return clusters.length == 0 ? 0 : clusters[clusters.length - 1] + 1;
  }

  /** Returns whether some clusters were left out, and there are enough others to compare. */
  boolean skipsClusters() {
    return covered < total && clusterCount() > 1;
  }

  /** Returns how many groups of rows there are that vary independently of each other. */
  int groupCount() {
    return skipsClusters() ? clusterCount() : clusters.length;
  }

  /** Returns the group of one of the kept rows. */
  int groupOf(int keptRow) {
    int run = runs[kept[keptRow]];
    return skipsClusters() ? clusters[run] : run;
  }

  /** Returns the fraction of the partition set that lies outside the groups. */
  double unseen() {
    return 1 - (skipsClusters() ? covered : runs.length) / total;
  }

  long bytes() {
    return (long) runs.length * Short.BYTES + (long) kept.length * Integer.BYTES;
  }
}
