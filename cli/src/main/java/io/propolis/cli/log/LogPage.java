package io.propolis.cli.log;

import static com.google.common.html.HtmlEscapers.htmlEscaper;
import static java.util.stream.Collectors.joining;

import io.propolis.cli.log.LogSummary.Section;
import io.propolis.cli.measure.BarChart;
import io.propolis.cli.measure.BarChart.Bar;
import io.propolis.cli.measure.Figures;
import io.propolis.cli.measure.Page;
import java.io.IOException;
import java.util.List;

/** The summary as one page: the totals and charts for a manager, then the tables. */
record LogPage(LogSummary summary) {
  private static final int MAX_BARS = 10;

  private static final String METHOD =
      """
      <p class="note">Each statement is compared with its own runs from before Propolis changed it. \
      A difference counts only as far as neither the size of its input, nor the noise between its \
      runs, nor a change in the unchanged statements can explain it. Task time adds up all of a \
      statement's tasks, and so shows how much of the cluster it takes.</p>
      """;

  String render() throws IOException {
    BeforeAndAfter times = summary.times;
    return Page.of(
        "Propolis: before and after",
        "<div class=\"report\">\n"
            + tiles()
            + DayChart.of(summary.statements.days)
            + bars("The greatest savings: one run before (grey) and now", times.faster())
            + bars("The greatest losses: one run before (grey) and now", times.slower())
            + summary.sentences().stream()
                .map(LogPage::text)
                .collect(joining("</li>\n<li>", "<ul>\n<li>", "</li>\n</ul>\n"))
            + (times.changes.isEmpty() ? "" : METHOD)
            + summary.sections().stream().map(LogPage::section).collect(joining())
            + "</div>\n");
  }

  private String tiles() {
    BeforeAndAfter times = summary.times;
    List<History> all = summary.statements.all();
    StringBuilder tiles = new StringBuilder("<div class=\"tiles\">\n");
    if (times.changes.isEmpty()) {
      long rewritten = all.stream().filter(it -> it.rewritten != null).count();
      tiles.append(tile(rewritten, "statements with a rewrite", false));
    } else {
      long slower = times.statements(it -> it.isSlower() && it.isInUse());
      tiles.append(tile(times.saved(), "of run time"));
      tiles.append(tile(times.taskSecondsSaved(), "of task time"));
      tiles.append(tile(times.statements(Change::isFaster), "statements faster", false));
      tiles.append(tile(slower, "still slower", slower > 0));
    }
    long repaired = all.stream().filter(it -> it.repaired != null).count();
    return tiles.append(tile(repaired, "with a repair", false)).append("</div>\n").toString();
  }

  private static String tile(double saved, String what) {
    return Double.isNaN(saved)
        ? ""
        : tile(
            Figures.duration(Math.abs(saved)), what + (saved < 0 ? " lost" : " saved"), saved < 0);
  }

  private static String tile(long count, String what, boolean isBad) {
    return tile(Figures.format("%,.0f", (double) count), what, isBad);
  }

  private static String tile(String figure, String what, boolean isBad) {
    return "<div%s><strong>%s</strong>%s</div>\n"
        .formatted(isBad ? " class=\"bad\"" : "", figure, what);
  }

  private String bars(String title, List<Change> changes) {
    List<Bar> bars =
        changes.stream()
            .filter(change -> change.seconds() != 0)
            .limit(MAX_BARS)
            .map(
                change ->
                    new Bar(
                        summary.label(change.statement()),
                        change.now(Measure::seconds),
                        change.usedTo(Measure::seconds)))
            .toList();
    return bars.isEmpty() ? "" : BarChart.ofDurations(title, bars);
  }

  private static String section(Section section) {
    return "<h2>%s</h2>\n%s%s"
        .formatted(
            text(section.title()),
            section.table().toHtml(),
            section.controlLines().isEmpty()
                ? ""
                : "<p>To hold them back, add to the control file:</p>\n<pre>%s</pre>\n"
                    .formatted(text(String.join("\n", section.controlLines()))));
  }

  private static String text(String plain) {
    return htmlEscaper().escape(plain);
  }
}
