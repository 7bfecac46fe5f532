package io.propolis.cli.measure;

import java.util.Locale;
import java.util.stream.DoubleStream;
import org.apache.commons.math3.stat.StatUtils;

/** Averages, and the way that figures are printed. NaN stands for a figure that is missing. */
public final class Figures {
  private Figures() {}

  public static double median(DoubleStream values) {
    return StatUtils.percentile(values.toArray(), 50);
  }

  public static double geometricMean(DoubleStream values) {
    return StatUtils.geometricMean(values.toArray());
  }

  public static String seconds(double value) {
    return format("%.2f", value);
  }

  public static String ratio(double value) {
    return format(value < 10 ? "%.2fx" : "%.1fx", value);
  }

  /** Formats alike in every locale; a missing figure is left blank. */
  public static String format(String pattern, double value) {
    return Double.isFinite(value) ? String.format(Locale.ROOT, pattern, value) : "";
  }
}
