package io.propolis.exec.join;

import io.propolis.exec.column.Lane;
import java.util.Arrays;

/** The rows of one input that pairs refer to by number. */
interface Rows {
  /** Stands for the missing partner of an outer join's row. */
  Rows NULLS =
      (rows, from, count, target) -> Arrays.stream(target).forEach(it -> it.pad(count, true));

  /** Appends the output columns of the rows that a range of a list names. */
  void gather(int[] rows, int from, int count, Lane[] target);
}
