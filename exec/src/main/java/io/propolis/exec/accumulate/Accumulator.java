package io.propolis.exec.accumulate;

import io.propolis.exec.column.Lane;
import java.io.IOException;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/**
 * One aggregate function over many groups, which are numbered from zero. It takes rows and the
 * states of other accumulators in any mix.
 */
public interface Accumulator {
  /** Adds groups that have seen no row. */
  void extend(int groups);

  /** Takes a batch of arguments, and the group of each row. */
  void add(Lane[] arguments, int[] groups, int count) throws HiveException;

  /** Takes a batch of what {@link #state} gave, and the group of each row. */
  void merge(Lane[] states, int[] groups, int count) throws HiveException;

  /**
   * Merges each of the first groups into the one that a list names, in their order. So a total can
   * run through many groups. This holds if {@link #state} gives the lanes that are being changed.
   */
  default void carry(int[] targets, int count) throws HiveException {
    merge(state(), targets, count);
  }

  /** Returns each group's state, in lanes that are valid until the next change. */
  Lane[] state() throws HiveException;

  /** Returns each group's result, in the lanes of the result type's codec. */
  Lane[] result() throws HiveException;

  /** Returns the memory that the states take. */
  long bytes();

  /** Forgets all groups. */
  void clear();

  /** Ends its use in a task. */
  default void close() throws IOException {}
}
