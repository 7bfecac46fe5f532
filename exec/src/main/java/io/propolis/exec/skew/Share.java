package io.propolis.exec.skew;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** What one reducer reads: a range of partitions, and of one input maybe only some senders. */
final class Share {
  final int first;
  final int partitions;

  /** The input that is dealt out, or -1. */
  final int input;

  /** It reads those of that input's tasks whose number leaves this remainder. */
  final int piece;

  final int pieces;

  Share(int first, int partitions, int input, int piece, int pieces) {
    this.first = first;
    this.partitions = partitions;
    this.input = input;
    this.piece = piece;
    this.pieces = pieces;
  }

  /**
   * Gives each reducer about the mean load of a partition, so that there are at most twice as many.
   *
   * @param loads for each input, the load of each partition
   * @param senders for each input, its number of tasks
   */
  static List<Share> balance(Balancing balancing, long[][] loads, int[] senders) {
    int count = loads[0].length;
    long[] totals = new long[count];
    Arrays.setAll(totals, i -> Arrays.stream(loads).mapToLong(input -> input[i]).sum());
    long total = Arrays.stream(totals).sum();
    long merged = Math.min(balancing.mergedLoad, total / balancing.minTasks);
    long fair = Math.max(Math.max(1, balancing.minLoad), Math.max(merged, total / count));
    List<Share> shares = new ArrayList<>();
    for (int first = 0, end = 1; first < count; first = end++) {
      int input = heaviest(balancing.splittable, loads, first);
      long dealt = input < 0 ? 0 : loads[input][first];
      // Every piece reads all of the other inputs.
      long piece = Math.max(fair, totals[first] - dealt);
      int pieces = input < 0 ? 1 : (int) Math.min(senders[input], (dealt + piece / 2) / piece);
      if (pieces > 1) {
        for (int i = 0; i < pieces; i++) {
          shares.add(new Share(first, 1, input, i, pieces));
        }
        continue;
      }
      long load = totals[first];
      while (balancing.mergedLoad > 0 && end < count && load + totals[end] <= merged) {
        load += totals[end++];
      }
      shares.add(new Share(first, end - first, -1, 0, 1));
    }
    return shares;
  }

  private static int heaviest(int[] inputs, long[][] loads, int partition) {
    return Arrays.stream(inputs)
        .boxed()
        .max(Comparator.comparingLong(input -> loads[input][partition]))
        .orElse(-1);
  }
}
