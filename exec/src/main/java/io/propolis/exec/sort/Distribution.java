package io.propolis.exec.sort;

import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** How one of Hive's shuffles chooses a row's reducer. */
public final class Distribution {
  /** The hashed columns. With none, Hive deals the rows out by one sequence of random numbers. */
  public int[] columns = {};

  /** Those of the shuffle's keys, if Hive hashes their bytes. */
  public @Nullable Properties keyProperties;

  /** Otherwise it hashes the values, as for a table of this {@code bucketing_version}. */
  public int version;
}
