package io.propolis.exec.window;

import io.propolis.exec.sort.Ordering;
import io.propolis.exec.sort.SortedRows;
import io.propolis.exec.sort.Sorter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A window and its functions, as a plan carries them to the tasks. The results come before the
 * outputs.
 */
public final class Windowing extends SortedRows {
  public List<WindowCall> calls = new ArrayList<>();

  /** Above zero, each of so many reducers gets one range of the keys, and no whole partitions. */
  public int ranges;

  /** A ranking whose rows are of no use beyond {@link #limit}, if there is one. */
  public @Nullable Ranking limited;

  public long limit;

  /** Takes the rows beyond the limit out of a sorter's order, and counts those that are left. */
  int keep(Sorter sorter, int size) {
    if (limited == null) {
      return size;
    }
    int[] order = sorter.order;
    byte[] marks = sorter.marks;
    int kept = 0;
    long number = 0;
    long rank = 0;
    for (int i = 0; i < size; i++) {
      if (marks[i] == Ordering.NEW_PARTITION) {
        number = 0;
        rank = 0;
      }
      number++;
      if (marks[i] != Ordering.PEER || limited == Ranking.ROW_NUMBER) {
        rank = limited == Ranking.DENSE_RANK ? rank + 1 : number;
      }
      if (rank <= limit) {
        order[kept] = order[i];
        marks[kept++] = marks[i];
      }
    }
    return kept;
  }
}
