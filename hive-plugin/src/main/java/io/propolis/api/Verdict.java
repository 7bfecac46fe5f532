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

  /**
   * Agrees.
   *
   * @return a verdict that holds
   */
  public static Verdict yes() {
    return YES;
  }

  /**
   * Declines.
   *
   * @param reason what stands in the way, as a lower-case clause
   * @return a verdict that does not hold
   */
  public static Verdict no(String reason) {
    return new Verdict(false, reason);
  }

  /**
   * Agrees if a condition is met.
   *
   * @param condition what must be true
   * @param otherwise the reason if it is not
   * @return the verdict
   */
  public static Verdict require(boolean condition, String otherwise) {
    return condition ? YES : no(otherwise);
  }

  /**
   * Adds a condition, which is tested only if this verdict holds.
   *
   * @param condition what must also be true
   * @param otherwise the reason if it is not
   * @return the combined verdict
   */
  public Verdict and(BooleanSupplier condition, String otherwise) {
    return holds ? require(condition.getAsBoolean(), otherwise) : this;
  }

  /**
   * Adds a verdict, which is asked for only if this one holds.
   *
   * @param next the further verdict
   * @return the combined verdict
   */
  public Verdict and(Supplier<Verdict> next) {
    return holds ? next.get() : this;
  }

  /**
   * Tells the outcome.
   *
   * @return true for yes
   */
  public boolean holds() {
    return holds;
  }

  /**
   * Tells why not.
   *
   * @return the reason, empty for yes
   */
  public String reason() {
    return reason;
  }
}
