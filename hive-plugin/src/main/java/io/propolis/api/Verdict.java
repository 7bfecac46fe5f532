package io.propolis.api;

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
  private static final Verdict YES = new Verdict(true, "");

  private final boolean holds;
  private final String reason;

  private Verdict(boolean holds, String reason) {
    this.holds = holds;
    this.reason = reason;
  }

  /** Returns a verdict that holds. */
  public static Verdict yes() {
    return YES;
  }

  /** Declines. The reason says what stands in the way, as a lower-case clause. */
  public static Verdict no(String reason) {
    return new Verdict(false, reason);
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
}
