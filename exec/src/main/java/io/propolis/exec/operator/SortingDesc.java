package io.propolis.exec.operator;

import io.propolis.exec.sort.Distribution;
import io.propolis.exec.sort.SortedRows;
import org.apache.hadoop.hive.ql.plan.Explain;

/** What both halves of an ORDER BY, SORT BY or DISTRIBUTE BY know. */
@SuppressWarnings({"NullAway.Init", "serial"}) // Kryo sets the fields, and Java never writes them.
public abstract class SortingDesc extends OwnDesc {
  public SortedRows rows;

  /** The half before the shuffle. */
  @Explain(
      displayName = "Propolis Distribute Operator",
      explainLevels = {Explain.Level.USER, Explain.Level.DEFAULT, Explain.Level.EXTENDED})
  public static final class Input extends SortingDesc {
    public Distribution distribution = new Distribution();
  }

  /** The half after it. */
  @Explain(
      displayName = "Propolis Sort Operator",
      explainLevels = {Explain.Level.USER, Explain.Level.DEFAULT, Explain.Level.EXTENDED})
  public static final class Output extends SortingDesc {}
}
