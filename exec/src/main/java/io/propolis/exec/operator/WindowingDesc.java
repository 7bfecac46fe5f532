package io.propolis.exec.operator;

import io.propolis.exec.window.Windowing;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.optimizer.signature.Signature;
import org.apache.hadoop.hive.ql.plan.Explain;
import org.jspecify.annotations.Nullable;

/** What all parts of a window know. */
@SuppressWarnings({"NullAway.Init", "serial"}) // Kryo sets the fields, and Java never writes them.
public abstract class WindowingDesc extends OwnDesc {
  public Windowing windowing;

  /** The part before the shuffle. */
  @Explain(
      displayName = "Propolis Window Input Operator",
      explainLevels = {Explain.Level.USER, Explain.Level.DEFAULT, Explain.Level.EXTENDED})
  public static final class Input extends WindowingDesc {}

  /** The part between two shuffles, if the window is cut into ranges. */
  @Explain(
      displayName = "Propolis Window Range Operator",
      explainLevels = {Explain.Level.USER, Explain.Level.DEFAULT, Explain.Level.EXTENDED})
  public static final class Ranges extends WindowingDesc {}

  /** The part that computes the functions. */
  @Explain(
      displayName = "Propolis Window Operator",
      explainLevels = {Explain.Level.USER, Explain.Level.DEFAULT, Explain.Level.EXTENDED})
  public static final class Output extends WindowingDesc {
    @Signature
    @Explain(
        displayName = "functions",
        explainLevels = {Explain.Level.USER, Explain.Level.DEFAULT, Explain.Level.EXTENDED})
    public List<String> getFunctionStrings() {
      return windowing.calls.stream().map(call -> call.text).collect(Collectors.toList());
    }
  }

  @Signature
  @Explain(
      displayName = "keeps",
      explainLevels = {Explain.Level.USER, Explain.Level.DEFAULT, Explain.Level.EXTENDED})
  public @Nullable String getLimitString() {
    return windowing.limited == null
        ? null
        : windowing.limited.name().toLowerCase(Locale.ROOT) + " <= " + windowing.limit;
  }

  @Explain(displayName = "buckets")
  public int getBuckets() {
    return windowing.buckets;
  }
}
