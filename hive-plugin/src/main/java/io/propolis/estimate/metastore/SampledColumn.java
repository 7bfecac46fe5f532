package io.propolis.estimate.metastore;

import io.propolis.api.Estimate;
import io.propolis.estimate.model.Column;
import java.util.Optional;
import org.apache.hadoop.hive.ql.plan.ColStatistics;
import org.apache.hadoop.hive.ql.stats.StatsUtils;

/** What footers and a sample show of one column. */
public final class SampledColumn {
  /** The least and the greatest value, in the units of Hive's statistics. */
  public static final class Bounds {
    public final double min;
    public final double max;

    /** Whether they come from the footers of all files, and not from some rows. */
    public final boolean exact;

    public Bounds(double min, double max, boolean exact) {
      this.min = min;
      this.max = max;
      this.exact = exact;
    }
  }

  public final Estimate distinct;

  /** The fraction of the rows. */
  public final double nulls;

  /** The mean bytes of a string, and the fraction of TRUE for a boolean. */
  public final double mean;

  public final Optional<Bounds> bounds;

  public SampledColumn(Estimate distinct, double nulls, double mean, Optional<Bounds> bounds) {
    this.distinct = distinct;
    this.nulls = nulls;
    this.mean = mean;
    this.bounds = bounds;
  }

  /** Takes the name of its type. */
  public Column toColumn(String type) {
    return new Column(
        distinct,
        Estimate.real(nulls),
        bounds.map(it -> Estimate.real(it.min)).orElse(Estimate.guess(0)),
        bounds.map(it -> Estimate.real(it.max)).orElse(Estimate.guess(0)),
        length(type));
  }

  /** Leaves out sampled bounds: Hive expects no row beyond them, and may log them. */
  public ColStatistics toColStatistics(String name, String type, long rows) {
    ColStatistics column = new ColStatistics(name, type);
    column.setCountDistint(Math.max(1, Math.min(rows, Math.round(distinct.value()))));
    column.setNumNulls(Math.round(nulls * (double) rows));
    column.setAvgColLen(length(type));
    if (type.equals("boolean")) {
      column.setNumTrues(Math.max(1, Math.round(mean * (1 - nulls) * (double) rows)));
      column.setNumFalses(Math.max(1, rows - column.getNumTrues() - column.getNumNulls()));
    }
    bounds
        .filter(it -> it.exact)
        .ifPresent(
            it ->
                column.setRange(
                    type.endsWith("int") || type.equals("date")
                        ? new ColStatistics.Range((long) it.min, (long) it.max)
                        : new ColStatistics.Range(it.min, it.max)));
    return column;
  }

  private double length(String type) {
    return type.equals("string") || type.equals("binary") || type.contains("char")
        ? mean
        : (double) StatsUtils.getAvgColLenOfFixedLengthTypes(type);
  }
}
