package io.propolis.cli.log;

import static io.propolis.cli.measure.BarChart.element;

import io.propolis.cli.log.Run.Mode;
import io.propolis.cli.measure.BarChart;
import io.propolis.cli.measure.Figures;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;

/** The run time of all statements as SVG: a column for each day, coloured by mode. */
final class DayChart {
  private static final int LEFT = 70;
  private static final int WIDTH = 740;
  private static final int BOTTOM = 220;
  private static final int HEIGHT = 170;
  private static final int WIDEST_DAY = 80;
  private static final int LABEL_WIDTH = 50;
  private static final DateTimeFormatter DAY = DateTimeFormatter.ofPattern("d MMM", Locale.ENGLISH);

  private DayChart() {}

  /** Takes {@link Statements#days}. A single day gets no chart. */
  static String of(NavigableMap<LocalDate, Map<Mode, Double>> days) {
    if (days.size() < 2) {
      return "";
    }
    double most =
        roundUp(
            days.values().stream()
                .mapToDouble(it -> it.values().stream().mapToDouble(Double::doubleValue).sum())
                .reduce(1, Math::max));
    LocalDate first = days.firstKey();
    long count = ChronoUnit.DAYS.between(first, days.lastKey()) + 1;
    double step = Math.min(WIDEST_DAY, (double) WIDTH / count);
    StringBuilder svg = frame(most);
    for (int day = 0; day < count; day++) {
      double x = LEFT + day * step;
      double y = BOTTOM;
      Map<Mode, Double> seconds = days.getOrDefault(first.plusDays(day), Map.of());
      for (Mode mode : Mode.values()) {
        double height = seconds.getOrDefault(mode, 0.0) / most * HEIGHT;
        y -= height;
        svg.append(box(x + step * 0.1, y, step * 0.8, height, mode));
      }
      if (day % (int) Math.ceil(LABEL_WIDTH / step) == 0) {
        svg.append(label(x + step / 2, BOTTOM + 16, "middle", DAY.format(first.plusDays(day))));
      }
    }
    return svg.append("</svg>\n").toString();
  }

  /** Returns an even number of seconds, minutes or hours, so that its half is round too. */
  private static double roundUp(double seconds) {
    double unit = seconds > 7200 ? 3600 : seconds > 120 ? 60 : 1;
    double step = 2 * unit * Math.pow(10, Math.max(0, Math.floor(Math.log10(seconds / unit / 4))));
    return Math.ceil(seconds / step) * step;
  }

  /** The title, the legend and the scale. */
  private static StringBuilder frame(double most) {
    StringBuilder svg =
        new StringBuilder(BarChart.opening("Run time of all statements, by day", BOTTOM + 30));
    double x = 500;
    for (Mode mode : Mode.values()) {
      svg.append(box(x, 11, 12, 12, mode));
      svg.append(label(x + 17, 22, "start", "mode " + mode.name().toLowerCase(Locale.ROOT)));
      x += 110;
    }
    for (double share : new double[] {0, 0.5, 1}) {
      double y = BOTTOM - share * HEIGHT;
      svg.append(element("<path d=\"M%d %.1fh%d\" stroke=\"#ddd\"/>", LEFT, y, WIDTH));
      svg.append(label(LEFT - 6, y + 4, "end", share == 0 ? "0" : Figures.duration(share * most)));
    }
    return svg;
  }

  private static String box(double x, double y, double width, double height, Mode mode) {
    String colour =
        switch (mode) {
          case SHADOW -> "#a9adb3";
          case REPAIRS -> "#5b87b5";
          case ON -> "#d99a1c";
        };
    return element(
        "<rect x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\" fill=\"%s\"/>",
        x, y, width, height, colour);
  }

  private static String label(double x, double y, String anchor, String text) {
    return element("<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"%s\">%s</text>", x, y, anchor, text);
  }
}
