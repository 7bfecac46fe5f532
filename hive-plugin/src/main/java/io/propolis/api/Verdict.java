package io.propolis.api;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/**
 * Yes, or no with a reason that {@code propolis.explain=rules} shows. Conditions chain, and the
 * first that fails gives the reason:
 *
 * <pre>{@code
 * Verdict.require(aggregate.getGroupCount() > 0, "the aggregate is global")
 *     .and(() -> isDeterministic(condition), "the condition is not deterministic");
 * }</pre>
 */
public final class Verdict {
  private static final Verdict YES = new Verdict(true, "", Collections.emptyMap());

  private final boolean holds;
  private final String reason;
  private final Map<String, String> lacks;

  private Verdict(boolean holds, String reason, Map<String, String> lacks) {
    this.holds = holds;
    this.reason = reason;
    this.lacks = lacks;
  }

  /** Returns a verdict that holds. */
  public static Verdict yes() {
    return YES;
  }

  /** Declines. The reason says what stands in the way, as a lower-case clause. */
  public static Verdict no(String reason) {
    return new Verdict(false, reason, Collections.emptyMap());
  }

  /** Agrees if a condition is met, and otherwise declines with a reason. */
  public static Verdict require(boolean condition, String otherwise) {
    return condition ? YES : no(otherwise);
  }

  /** Adds a condition, which is tested only if this verdict holds. */
  public Verdict and(BooleanSupplier condition, String otherwise) {
    return holds ? require(condition.getAsBoolean(), otherwise) : this;
  }

  /** Adds a verdict, which is asked for only if this one holds. */
  public Verdict and(Supplier<Verdict> next) {
    return holds ? next.get() : this;
  }

  /** Returns true for yes. */
  public boolean holds() {
    return holds;
  }

  /** Returns why not; empty for yes. */
  public String reason() {
    return reason;
  }

  /**
   * Tells tools what a declining rule waits for. {@code propolis compare} knows the fields {@code
   * table} and {@code column} for missing statistics, and {@code constraint} for a statement that
   * would declare a key.
   */
  public Verdict lacking(String field, String value) {
    Map<String, String> more = new TreeMap<>(lacks);
    more.put(field, value);
    return holds ? this : new Verdict(false, reason, Collections.unmodifiableMap(more));
  }

  /** Returns the fields given to {@link #lacking}. */
  public Map<String, String> lacks() {
    return lacks;
  }
}
