package io.propolis.exec.operator;

import io.propolis.exec.join.Joining;
import io.propolis.exec.skew.Balancing;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.apache.hadoop.hive.ql.optimizer.signature.Signature;
import org.apache.hadoop.hive.ql.plan.Explain;
import org.jspecify.annotations.Nullable;

/** What the operators of a join know. */
@SuppressWarnings({"NullAway.Init", "serial"}) // Kryo sets the fields, and Java never writes them.
public abstract class JoiningDesc extends OwnDesc {
  public Joining joining;

  /** The input that the operator sends, or is given by its parent or by Hive. */
  public int side;

  /** One input before its shuffle or broadcast. */
  @Explain(
      displayName = "Propolis Join Input Operator",
      explainLevels = {Explain.Level.USER, Explain.Level.DEFAULT, Explain.Level.EXTENDED})
  public static final class Input extends JoiningDesc {
    @Explain(displayName = "side")
    public String getSide() {
      return (side == 0 ? "left" : "right") + (joining.sides[side].isSet ? ", distinct" : "");
    }
  }

  /** An operator that returns joined rows. */
  public abstract static class Matching extends JoiningDesc {
    /** The vertex or union that sends the other input. */
    public String otherInput;

    @Signature
    @Explain(
        displayName = "join type",
        explainLevels = {Explain.Level.USER, Explain.Level.DEFAULT, Explain.Level.EXTENDED})
    public String getJoinType() {
      return joining.kind.name().toLowerCase(Locale.ROOT);
    }
  }

  /** The join after the shuffle. */
  @Explain(
      displayName = "Propolis Hash Join Operator",
      explainLevels = {Explain.Level.USER, Explain.Level.DEFAULT, Explain.Level.EXTENDED})
  public static final class Shuffled extends Matching {
    /** Whether the next grouping or join is in the same task, and takes its buckets in turn. */
    public boolean passesBuckets;

    /** How its reducers are balanced, if they are. */
    public @Nullable Balancing balancing;

    @Explain(displayName = "buckets")
    public int getBuckets() {
      return joining.buckets;
    }

    @Explain(displayName = "split if skewed")
    public List<String> getSplittable() {
      return balancing == null ? Collections.emptyList() : balancing.splittableNames();
    }
  }

  /** The join with a broadcast input. */
  @Explain(
      displayName = "Propolis Map Join Operator",
      explainLevels = {Explain.Level.USER, Explain.Level.DEFAULT, Explain.Level.EXTENDED})
  public static final class Broadcast extends Matching {
    @Explain(
        displayName = "broadcast",
        explainLevels = {Explain.Level.USER, Explain.Level.DEFAULT, Explain.Level.EXTENDED})
    public String getOtherInput() {
      return otherInput;
    }
  }
}
