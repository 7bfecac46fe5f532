package io.propolis.api;

import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;

/** A number that knows whether it rests on gathered statistics or on a guess. Guesses spread. */
public final class Estimate {
  private final double value;
  private final boolean real;

  private Estimate(double value, boolean real) {
    this.value = value;
    this.real = real && !Double.isNaN(value);
  }

  /**
   * Wraps a number derived from gathered statistics alone.
   *
   * @param value the number
   * @return the estimate
   */
  public static Estimate real(double value) {
    return new Estimate(value, true);
  }

  /**
   * Wraps a number that no rule should rely on.
   *
   * @param value the number
   * @return the estimate
   */
  public static Estimate guess(double value) {
    return new Estimate(value, false);
  }

  /**
   * Tells the number.
   *
   * @return the number, real or not
   */
  public double value() {
    return value;
  }

  /**
   * Tells real from guessed.
   *
   * @return true if every input was a gathered statistic
   */
  public boolean isReal() {
    return real;
  }

  /**
   * Derives an estimate from this one.
   *
   * @param function the calculation
   * @return a result that is real if this is
   */
  public Estimate map(DoubleUnaryOperator function) {
    return new Estimate(function.applyAsDouble(value), real);
  }

  /**
   * Derives an estimate from this one and another.
   *
   * @param other the second argument
   * @param function the calculation
   * @return a result that is real if both are
   */
  public Estimate with(Estimate other, DoubleBinaryOperator function) {
    return new Estimate(function.applyAsDouble(value, other.value), real && other.real);
  }

  /**
   * Adds.
   *
   * @param other the other term
   * @return the sum
   */
  public Estimate plus(Estimate other) {
    return with(other, Double::sum);
  }

  /**
   * Multiplies.
   *
   * @param other the other factor
   * @return the product
   */
  public Estimate times(Estimate other) {
    return with(other, (a, b) -> a * b);
  }

  /**
   * Divides by a count.
   *
   * @param count the divisor, taken as 1 if it is less
   * @return the quotient
   */
  public Estimate per(Estimate count) {
    return with(count, (a, b) -> a / Math.max(1, b));
  }

  /**
   * Takes the lesser.
   *
   * @param other the other estimate
   * @return the minimum
   */
  public Estimate min(Estimate other) {
    return with(other, Math::min);
  }

  /**
   * Tests a lower bound, and declines on a guess.
   *
   * @param bound the least value that pays
   * @param otherwise the reason if the estimate is real and smaller
   * @return the verdict
   */
  public Verdict atLeast(double bound, String otherwise) {
    return known().and(() -> value >= bound, otherwise);
  }

  /**
   * Tests an upper bound, and declines on a guess.
   *
   * @param bound the greatest value that pays
   * @param otherwise the reason if the estimate is real and greater
   * @return the verdict
   */
  public Verdict atMost(double bound, String otherwise) {
    return known().and(() -> value <= bound, otherwise);
  }

  private Verdict known() {
    return Verdict.require(real, "statistics are missing or guessed");
  }

  /** Returns the number, marked if it is a guess. */
  @Override
  public String toString() {
    return real ? String.valueOf(value) : value + " (guessed)";
  }
}
