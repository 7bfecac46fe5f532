package io.propolis.estimate.model;

import io.propolis.api.Estimate;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.type.SqlTypeUtil;

/** What is known of one column of one operator. */
public final class Column {
  static final Estimate UNKNOWN = Estimate.guess(0);

  /** Bytes of a value that nothing is known about: about those of a short string. */
  private static final double USUAL_WIDTH = 100;

  final Estimate distinct;
  final Estimate nulls;
  final Estimate min;
  final Estimate max;
  final double width;

  /**
   * How far apart neighbouring values lie in the table, whatever has been filtered since. It is
   * real where the values are known. Otherwise it is the mean, which one outlier can inflate.
   */
  final Estimate gap;

  /** Takes the distinct values other than NULL, the fraction of NULLs, the range and the bytes. */
  public Column(Estimate distinct, Estimate nulls, Estimate min, Estimate max, double width) {
    this(distinct, nulls, min, max, width, meanGap(distinct, min, max));
  }

  private Column(
      Estimate distinct, Estimate nulls, Estimate min, Estimate max, double width, Estimate gap) {
    this.distinct = distinct;
    this.nulls = nulls;
    this.min = min;
    this.max = max;
    this.width = width;
    this.gap = gap;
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
  public Column withDistinctOfAtLeast(Estimate count) {
    return withDistinct(distinct.isReal() ? distinct.max(count) : count);
  }

  /** Returns this column of dates, with a value for each day of its range. */
  public Column withEveryDay() {
    return withDistinctOfAtLeast(max.minus(min).map(days -> days + 1));
  }

  /** Returns a computed column, whose range is unknown. */
  static Column computed(Estimate distinct, Estimate nulls, RelDataType type) {
    return new Column(distinct, nulls, UNKNOWN, UNKNOWN, usualWidth(type));
  }

  static double usualWidth(RelDataType type) {
    boolean narrow =
        SqlTypeUtil.isIntType(type)
            || SqlTypeUtil.isApproximateNumeric(type)
            || SqlTypeUtil.isBoolean(type);
    return narrow ? Long.BYTES : USUAL_WIDTH;
  }

  Column withDistinct(Estimate newDistinct) {
    return new Column(newDistinct, nulls, min, max, width, gap);
  }

  Column withNulls(Estimate newNulls) {
    return new Column(distinct, newNulls, min, max, width, gap);
  }

  Column withRange(Estimate newMin, Estimate newMax) {
    return new Column(distinct, nulls, newMin, newMax, width, gap);
  }

  Column withoutRange() {
    return new Column(distinct, nulls, UNKNOWN, UNKNOWN, width);
  }

  /** Returns this column, given the usual distance between its values. */
  public Column withGap(Estimate newGap) {
    return new Column(distinct, nulls, min, max, width, newGap);
  }

  /**
   * Returns the fraction of this column's values that the other can hold. Of a calendar's days, one
   * in thirty is the key of a monthly partition.
   */
  double fractionOnGridOf(Column other) {
    return other.gap.isReal() ? Math.min(1, gap.value() / other.gap.value()) : 1;
  }

  Estimate notNull() {
    return nulls.map(fraction -> 1 - fraction);
  }

  boolean hasRange() {
    return min.isReal() && max.isReal();
  }
}
