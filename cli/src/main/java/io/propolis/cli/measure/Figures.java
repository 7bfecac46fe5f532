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

  /** In the unit that suits it. */
  public static String duration(double seconds) {
    if (seconds < 120) {
      return format(seconds < 10 && seconds != 0 ? "%.1f s" : "%.0f s", seconds);
    }
    return seconds < 7200
        ? format("%.0f min", seconds / 60)
        : format(seconds < 360_000 ? "%.1f h" : "%,.0f h", seconds / 3600);
  }

  public static String ratio(double value) {
    return format(value < 10 ? "%.2fx" : "%.1fx", value);
  }

  /** Formats alike in every locale; a missing figure is left blank. */
  public static String format(String pattern, double value) {
    return Double.isFinite(value) ? String.format(Locale.ROOT, pattern, value) : "";
  }
}
