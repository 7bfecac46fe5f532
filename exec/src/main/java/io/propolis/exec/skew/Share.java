package io.propolis.exec.skew;

import io.propolis.exec.join.JoinKind;
import java.util.ArrayList;
import java.util.Arrays;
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

  /** The join that it runs on those rows. */
  final JoinKind kind;

  Share(int first, int partitions, int input, int piece, int pieces, JoinKind kind) {
    this.kind = kind;
    this.first = first;
    this.partitions = partitions;
    this.input = input;
    this.piece = piece;
    this.pieces = pieces;
  }

  /**
   * Gives each reducer about the mean load of a partition, so that there are about twice as many at
   * most.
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
      int input = heaviest(balancing, loads, first);
      long dealt = loads[input][first];
      // Every piece reads all of the other inputs.
      long piece = Math.max(fair, totals[first] - dealt);
      int pieces = (int) Math.min(senders[input], (dealt + piece / 2) / piece);
      if (pieces > 1) {
        shares.addAll(split(first, input, pieces, balancing.kind));
        continue;
      }
      long load = totals[first];
      while (balancing.mergedLoad > 0 && end < count && load + totals[end] <= merged) {
        load += totals[end++];
      }
      shares.add(new Share(first, end - first, -1, 0, 1, balancing.kind));
    }
    return shares;
  }

  /**
   * No piece can tell that a repeated row has no partner. If the join returns such rows, one more
   * reducer reads the whole partition and returns only those, which is quick.
   */
  private static List<Share> split(int partition, int input, int pieces, JoinKind kind) {
    int repeated = 1 - input;
    List<Share> shares = new ArrayList<>();
    JoinKind ofPiece = kind.tracks(repeated) ? kind.withoutUnmatched(repeated) : kind;
    for (int piece = 0; piece < pieces; piece++) {
      shares.add(new Share(partition, 1, input, piece, pieces, ofPiece));
    }
    if (kind.tracks(repeated)) {
      shares.add(new Share(partition, 1, -1, 0, 1, JoinKind.unmatched(repeated)));
    }
    return shares;
  }

  private static int heaviest(Balancing balancing, long[][] loads, int partition) {
    return balancing
        .splittable()
        .reduce(0, (a, b) -> loads[a][partition] >= loads[b][partition] ? a : b);
  }
}
