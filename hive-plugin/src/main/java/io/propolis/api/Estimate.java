package io.propolis.api;

import java.util.Arrays;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A number that knows how far it can be trusted. A guess has no ground at all, and guesses spread.
 * A real estimate has a range: each calculation is also carried out for the cases that fewer rows
 * pass, that more do, that columns have fewer distinct values, and that they have more. So the
 * ratio of two numbers that err together has a narrow range.
 */
public final class Estimate {
  private static final int CASES = 5;

  /** The likeliest value first. A number without a range has no others. */
  private final double[] values;

  /** What a guess lacks, or an empty text if that is not known. */
  private final @Nullable String lack;

  private Estimate(@Nullable String lack, double... values) {
    this.values = values;
    boolean undefined = false;
    for (double value : values) {
      undefined |= Double.isNaN(value);
    }
    this.lack = lack == null && undefined ? "" : lack;
  }

  /** Wraps a number derived from gathered statistics alone. */
  public static Estimate real(double value) {
    return new Estimate(null, value);
  }

  /** Wraps a number that no rule should rely on. */
  public static Estimate guess(double value) {
    return new Estimate("", value);
  }

  /** Wraps a guess due to a {@code db.table} or {@code db.table.column} without statistics. */
  public static Estimate guess(double value, String lacking) {
    return new Estimate(lacking, value);
  }

  /** Wraps a count or fraction of rows: the least plausible, the likeliest and the greatest. */
  public static Estimate between(double low, double value, double high) {
    return new Estimate(null, value, low, high, value, value);
  }

  /** Wraps a count of distinct values: the least plausible, the likeliest and the greatest. */
  public static Estimate distinctBetween(double low, double value, double high) {
    return new Estimate(null, value, value, value, low, high);
  }

  /** Returns the likeliest value, real or not. */
  public double value() {
    return values[0];
  }

  /** Returns the least plausible value. */
  public double low() {
    return Arrays.stream(values).reduce(values[0], Math::min);
  }

  /** Returns the greatest plausible value. */
  public double high() {
    return Arrays.stream(values).reduce(values[0], Math::max);
  }

  /** Returns whether every input was a gathered statistic, or was measured in the data. */
  public boolean isReal() {
    return lack == null;
  }

  /** Derives an estimate from this one. It is real if this one is. */
  public Estimate map(DoubleUnaryOperator function) {
    return with(this, (value, same) -> function.applyAsDouble(value));
  }

  /** Derives an estimate from this one and another. It is real if both are. */
  public Estimate with(Estimate other, DoubleBinaryOperator function) {
    double[] results = new double[values.length == 1 && other.values.length == 1 ? 1 : CASES];
    for (int i = 0; i < results.length; i++) {
      results[i] =
          function.applyAsDouble(values[i % values.length], other.values[i % other.values.length]);
    }
    boolean saysLess = lack == null || (lack.isEmpty() && other.lack != null);
    return new Estimate(saysLess ? other.lack : lack, results);
  }

  /** Returns the sum. */
  public Estimate plus(Estimate other) {
    return with(other, Double::sum);
  }

  /** Returns the difference. */
  public Estimate minus(Estimate other) {
    return with(other, (a, b) -> a - b);
  }

  /** Returns the product. */
  public Estimate times(Estimate other) {
    return with(other, (a, b) -> a * b);
  }

  /** Divides by a count, which is taken as 1 if it is less. */
  public Estimate per(Estimate count) {
    return with(count, (a, b) -> a / Math.max(1, b));
  }

  /** Returns the lesser of the two. */
  public Estimate min(Estimate other) {
    return with(other, Math::min);
  }

  /** Returns the greater of the two. */
  public Estimate max(Estimate other) {
    return with(other, Math::max);
  }

  /** Tests a lower bound across the whole range, and declines on a guess. */
  public Verdict atLeast(double bound, String otherwise) {
    return known()
        .and(() -> value() >= bound, otherwise)
        .and(() -> low() >= bound, perhaps(otherwise));
  }

  /** Tests an upper bound across the whole range, and declines on a guess. */
  public Verdict atMost(double bound, String otherwise) {
    return known()
        .and(() -> value() <= bound, otherwise)
        .and(() -> high() <= bound, perhaps(otherwise));
  }

  /** Declines on a guess, with a reason that names what is lacking. */
  public Verdict known() {
    if (lack == null) {
      return Verdict.yes();
    }
    Verdict no =
        Verdict.no("statistics are missing or guessed" + (lack.isEmpty() ? "" : " for " + lack));
    String[] names = lack.split("\\.", 3);
    no = names.length > 1 ? no.lacking("table", names[0] + "." + names[1]) : no;
    return names.length > 2 ? no.lacking("column", names[2]) : no;
  }

  private static String perhaps(String reason) {
    return "the estimates are too rough to rule out that " + reason;
  }

  /** Returns the number, with its range or marked as a guess. */
  @Override
  public String toString() {
    if (!isReal()) {
      return value() + " (guessed)";
    }
    return value() + (low() < high() ? " (" + low() + " to " + high() + ")" : "");
  }
}
