package io.propolis.cli.compare;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The median times of a statement, off and on.
 *
 * @param saving the seconds between them; 0 where the runs of the two sides overlap
 * @param rules those that acted in the plan that was timed
 * @param loss null unless it was slower with Propolis in two series of runs
 */
public record Timing(
    double offSeconds, double onSeconds, double saving, List<String> rules, @Nullable Loss loss) {
  /** What a statement had to be run without, for most of its lost time to come back. */
  public enum Cause {
    ONE_REWRITE,
    ALL_REWRITES,
    REPAIR,
    UNKNOWN
  }

  /** Why a statement is slower. The rule is empty unless the cause is a single one. */
  public record Loss(Cause cause, String rule, double seconds) {}

  /** This and another part of the same statement together. */
  Timing plus(Timing other) {
    return new Timing(
        offSeconds + other.offSeconds,
        onSeconds + other.onSeconds,
        saving + other.saving,
        Stream.concat(rules.stream(), other.rules.stream()).distinct().toList(),
        loss == null || (other.loss != null && other.loss.seconds > loss.seconds)
            ? other.loss
            : loss);
  }
}
