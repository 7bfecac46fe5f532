package io.propolis.estimate.model;

import io.propolis.api.Estimate;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.hive.com.google.common.base.Suppliers;

/** What is known of one column of one operator. */
public final class Column {
  static final Estimate UNKNOWN = Estimate.guess(0);

  /** Bytes of a value that nothing is known about: about those of a short string. */
  private static final double USUAL_WIDTH = 100;

  /** Worked out when first asked for, since that may take a sample. */
  private final Supplier<Estimate> distinct;

  final Estimate nulls;
  final Estimate min;
  final Estimate max;
  final double width;

  /**
   * How far apart neighbouring values lie in the table, whatever has been filtered since, where the
   * values are known. Otherwise there is only the mean, which one outlier can inflate.
   */
  private final Optional<Estimate> knownGap;

  private final Supplier<Estimate> meanGap;

  /** Takes the distinct values other than NULL, the fraction of NULLs, the range and the bytes. */
  public Column(Estimate distinct, Estimate nulls, Estimate min, Estimate max, double width) {
    this(() -> distinct, nulls, min, max, width);
  }

  Column(Supplier<Estimate> distinct, Estimate nulls, Estimate min, Estimate max, double width) {
    this.distinct = Suppliers.memoize(distinct::get);
    this.nulls = nulls;
    this.min = min;
    this.max = max;
    this.width = width;
    knownGap = Optional.empty();
    meanGap = () -> meanGap(distinct(), min, max);
  }

  private Column(
      Column old,
      Supplier<Estimate> distinct,
      Estimate nulls,
      Estimate min,
      Estimate max,
      Optional<Estimate> knownGap) {
    this.distinct = distinct;
    this.nulls = nulls;
    this.min = min;
    this.max = max;
    this.knownGap = knownGap;
    width = old.width;
    meanGap = old.meanGap;
  }

  Estimate distinct() {
    return distinct.get();
  }

  Optional<Estimate> knownGap() {
    return knownGap;
  }

  private static Estimate meanGap(Estimate distinct, Estimate min, Estimate max) {
    return min.isReal() && max.isReal() && distinct.isReal() && distinct.value() > 1
        ? Estimate.guess((max.value() - min.value()) / (distinct.value() - 1))
        : Estimate.guess(Double.POSITIVE_INFINITY);
  }

  /** Returns a column without statistics. */
  public static Column unknown() {
    return new Column(Estimate.guess(1), UNKNOWN, UNKNOWN, UNKNOWN, USUAL_WIDTH);
  }

  /** Returns a column of a table that has no statistics for it, under the name to report. */
  public static Column unknown(String name) {
    Estimate none = Estimate.guess(0, name);
    return new Column(Estimate.guess(1, name), none, none, none, USUAL_WIDTH);
  }

  /** Returns this column, with the greater of its distinct count and another. */
  public Column withDistinctOfAtLeast(Supplier<Optional<Estimate>> other) {
    return withDistinct(
        () ->
            other
                .get()
                .map(count -> distinct().isReal() ? distinct().max(count) : count)
                .orElseGet(this::distinct));
  }

  /** Counts the integers or days from the least value to the greatest. */
  public Estimate valuesInRange() {
    return max.minus(min).map(steps -> steps + 1);
  }

  /** Returns a computed column, whose range is unknown. */
  static Column computed(Supplier<Estimate> distinct, Estimate nulls, RelDataType type) {
    return new Column(distinct, nulls, UNKNOWN, UNKNOWN, usualWidth(type));
  }

  static double usualWidth(RelDataType type) {
    boolean narrow =
        SqlTypeUtil.isIntType(type)
            || SqlTypeUtil.isApproximateNumeric(type)
            || SqlTypeUtil.isBoolean(type);
    return narrow ? Long.BYTES : USUAL_WIDTH;
  }

  /** Returns this column with another count, which is made when it is first needed. */
  public Column withDistinct(Supplier<Estimate> newDistinct) {
    return new Column(this, Suppliers.memoize(newDistinct::get), nulls, min, max, knownGap);
  }

  Column withNulls(Estimate newNulls) {
    return new Column(this, distinct, newNulls, min, max, knownGap);
  }

  Column withRange(Estimate newMin, Estimate newMax) {
    return new Column(this, distinct, nulls, newMin, newMax, knownGap);
  }

  Column withoutRange() {
    return new Column(distinct, nulls, UNKNOWN, UNKNOWN, width);
  }

  /** Returns this column, given the usual distance between its values. */
  public Column withGap(Estimate newGap) {
    return new Column(this, distinct, nulls, min, max, Optional.of(newGap));
  }

  /**
   * Returns the fraction of this column's values that the other can hold. Of a calendar's days, one
   * in thirty is the key of a monthly partition.
   */
  double fractionOnGridOf(Column other) {
    return other
        .knownGap
        .map(theirs -> Math.min(1, knownGap.orElseGet(meanGap).value() / theirs.value()))
        .orElse(1.0);
  }

  Estimate notNull() {
    return nulls.map(fraction -> 1 - fraction);
  }

  boolean hasRange() {
    return min.isReal() && max.isReal();
  }
}
