package io.propolis.cli.measure;

import static com.google.common.html.HtmlEscapers.htmlEscaper;

import java.util.List;
import java.util.Locale;
import java.util.function.DoubleFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import org.apache.commons.lang3.StringUtils;

/** A horizontal bar chart as SVG, with no script, font or file from elsewhere. */
public final class BarChart {
  private static final int WIDTH = 820;
  private static final int PLOT_LEFT = 270;
  private static final int PLOT_WIDTH = 480;
  private static final int TOP = 38;
  private static final int ROW_HEIGHT = 20;
  private static final int LONGEST_LABEL = 36;

  /** One bar. The mark is a second value, drawn as a tick; NaN draws none. */
  public record Bar(String label, double value, double mark) {}

  private final List<Bar> bars;
  private final DoubleUnaryOperator scale;
  private final DoubleFunction<String> format;
  private final double least;
  private final double span;
  private boolean isPaired;

  private BarChart(List<Bar> bars, DoubleUnaryOperator scale, DoubleFunction<String> format) {
    this.bars = bars;
    this.scale = scale;
    this.format = format;
    double[] scaled =
        bars.stream()
            .flatMapToDouble(bar -> DoubleStream.of(bar.value(), bar.mark()))
            .map(scale)
            .filter(Double::isFinite)
            .toArray();
    this.least = DoubleStream.of(scaled).reduce(0, Math::min);
    this.span = DoubleStream.of(scaled).reduce(1, Math::max) - least;
  }

  /** Bars from 1x on a logarithmic axis, so that twice as fast and twice as slow look alike. */
  public static String ofSpeedUps(String title, List<Bar> bars) {
    return new BarChart(bars, Math::log, Figures::ratio).draw(title);
  }

  public static String ofCounts(String title, List<Bar> bars) {
    return new BarChart(bars, count -> count, count -> Figures.format("%.0f", count)).draw(title);
  }

  /** Takes the seconds now, and as the mark those before, which get a grey bar above. */
  public static String ofDurations(String title, List<Bar> bars) {
    BarChart chart = new BarChart(bars, seconds -> seconds, Figures::duration);
    chart.isPaired = true;
    return chart.draw(title);
  }

  /** Starts a chart of the usual width. */
  public static String opening(String title, int height) {
    return element(
        """
        <svg xmlns="http://www.w3.org/2000/svg" role="img" width="%1$d" height="%2$d" \
        viewBox="0 0 %1$d %2$d" font-family="sans-serif" font-size="12" fill="#222">
        <title>%3$s</title>
        <rect width="%1$d" height="%2$d" fill="#fff"/>
        <text x="10" y="22" font-size="14" font-weight="bold">%3$s</text>\
        """,
        WIDTH, height, htmlEscaper().escape(title));
  }

  private String draw(String title) {
    int bottom = TOP + bars.size() * ROW_HEIGHT;
    StringBuilder svg = new StringBuilder(opening(title, bottom + 10));
    for (int i = 0; i < bars.size(); i++) {
      int y = TOP + i * ROW_HEIGHT;
      svg.append(isPaired ? drawPair(bars.get(i), y) : draw(bars.get(i), y));
    }
    svg.append(element("<path d=\"M%.1f %dV%d\" stroke=\"#555\"/>", xOf(0), TOP - 3, bottom));
    return svg.append("</svg>\n").toString();
  }

  private String draw(Bar bar, int y) {
    double origin = xOf(0);
    double end = xOf(scale.applyAsDouble(bar.value()));
    boolean marked = Double.isFinite(bar.mark());
    double mark = marked ? xOf(scale.applyAsDouble(bar.mark())) : origin;
    String label = StringUtils.abbreviateMiddle(bar.label(), "…", LONGEST_LABEL);
    return element(
            """
            <text x="%d" y="%d" text-anchor="end">%s</text>
            <rect x="%.1f" y="%d" width="%.1f" height="14" fill="%s"/>
            <text x="%.1f" y="%2$d">%s</text>\
            """,
            PLOT_LEFT - 8,
            y + 12,
            htmlEscaper().escape(label),
            Math.min(origin, end),
            y + 1,
            Math.abs(end - origin),
            end < origin ? "#b4452f" : "#d99a1c",
            Math.max(Math.max(origin, end), mark) + 6,
            format.apply(bar.value()))
        + (marked
            ? element("<path d=\"M%.1f %dv18\" stroke=\"#222\" stroke-width=\"2\"/>", mark, y - 1)
            : "");
  }

  private String drawPair(Bar bar, int y) {
    double origin = xOf(0);
    return element(
        """
        <text x="%d" y="%d" text-anchor="end">%s</text>
        <rect x="%.1f" y="%d" width="%.1f" height="7" fill="#a9adb3"/>
        <rect x="%4$.1f" y="%d" width="%.1f" height="7" fill="%s"/>
        <text x="%.1f" y="%2$d">%s → %s</text>\
        """,
        PLOT_LEFT - 8,
        y + 12,
        htmlEscaper().escape(StringUtils.abbreviate(bar.label(), "…", LONGEST_LABEL)),
        origin,
        y + 1,
        xOf(bar.mark()) - origin,
        y + 8,
        xOf(bar.value()) - origin,
        bar.value() > bar.mark() ? "#b4452f" : "#d99a1c",
        xOf(Math.max(bar.value(), bar.mark())) + 6,
        format.apply(bar.mark()),
        format.apply(bar.value()));
  }

  private double xOf(double scaled) {
    return PLOT_LEFT + (scaled - least) / span * (PLOT_WIDTH - (isPaired ? 50 : 0));
  }

  /** Formats a line of SVG alike in every locale. */
  @SuppressWarnings("AnnotateFormatMethod") // Error Prone's annotations are not a dependency.
  public static String element(String pattern, Object... values) {
    return String.format(Locale.ROOT, pattern, values) + "\n";
  }
}
