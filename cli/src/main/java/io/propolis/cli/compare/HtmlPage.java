package io.propolis.cli.compare;

import static com.google.common.html.HtmlEscapers.htmlEscaper;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import io.propolis.cli.measure.BarChart;
import io.propolis.cli.measure.BarChart.Bar;
import io.propolis.cli.measure.Page;
import io.propolis.cli.measure.PlanPair;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The comparison as one page that runs no script and loads nothing. It shows no rows. */
record HtmlPage(String target, List<Outcome> outcomes, Secrets secrets) {
  String render() throws IOException {
    Summary summary = new Summary(outcomes);
    return Page.of(
        "Propolis: off against on",
        "<p>%s. %s</p>\n%s<h2>Statements</h2>\n%s%s%s%s"
            .formatted(
                text(target),
                summary.sentence(),
                advice(),
                chart(),
                table(summary.fields()),
                declines(),
                forEachOutcome(this::section)));
  }

  private String advice() {
    List<Advice> all = Advisor.on(outcomes);
    return all.isEmpty()
        ? ""
        : all.stream()
            .map(this::item)
            .collect(joining("", "<h2>Advice</h2>\n<ol class=\"advice\">\n", "</ol>\n"));
  }

  private String item(Advice advice) {
    return "<li><strong>%s</strong> %s%s<p class=\"note\">%s</p></li>\n"
        .formatted(
            text(advice.stake()),
            text(advice.text()),
            advice.action().isEmpty() ? "" : "<pre>" + text(advice.action()) + "</pre>",
            advice.statements().stream()
                .map(outcome -> link(outcomes.indexOf(outcome)))
                .collect(joining(", ")));
  }

  private String declines() {
    String rows =
        Decline.tally(outcomes).stream()
            .map(
                entry ->
                    "<tr><td class=\"number\">%s</td><td>%s</td><td>%s</td></tr>\n"
                        .formatted(
                            entry.getValue(),
                            text(entry.getKey().rule()),
                            text(entry.getKey().reason())))
            .collect(joining());
    return rows.isEmpty()
        ? ""
        : "<h2>Why rules declined</h2>\n"
            + summaryTable("<th>Statements</th><th>Rule</th><th>Reason</th>", rows);
  }

  private String declines(Outcome outcome) {
    List<Decline> all = outcome.declines();
    return all.isEmpty()
        ? ""
        : all.stream()
            .map(decline -> "<li>" + text(decline.rule() + ": " + decline.reason()) + "</li>\n")
            .collect(
                joining("", "<details><summary>Declined</summary><ul>\n", "</ul></details>\n"));
  }

  private String chart() {
    List<Bar> speedUps = new ArrayList<>();
    for (Outcome outcome : outcomes) {
      Execution execution = outcome.execution();
      // The speed-up of an unchanged plan is noise.
      if (execution != null && outcome.isChangeTimed()) {
        String label = secrets.hide(outcome.statement().location());
        speedUps.add(new Bar(label, execution.speedUp(), Double.NaN));
      }
    }
    if (!speedUps.isEmpty()) {
      return BarChart.ofSpeedUps(
          "Speed-up of the changed statements, log scale", longestFirst(speedUps));
    }
    List<Bar> counts = new ArrayList<>();
    outcomes.stream()
        .flatMap(outcome -> outcome.rules().stream())
        .collect(groupingBy(rule -> rule, TreeMap::new, counting()))
        .forEach((rule, count) -> counts.add(new Bar(rule, count.doubleValue(), Double.NaN)));
    return counts.isEmpty()
        ? ""
        : BarChart.ofCounts("Statements changed, by rule", longestFirst(counts));
  }

  private static List<Bar> longestFirst(List<Bar> bars) {
    return bars.stream().sorted(Comparator.comparingDouble(Bar::value).reversed()).toList();
  }

  private String table(List<Summary.Field> fields) {
    return summaryTable(
        fields.stream().map(field -> "<th>" + field.title() + "</th>").collect(joining()),
        forEachOutcome(index -> row(fields, index)));
  }

  private static String summaryTable(String heads, String rows) {
    return "<div class=\"wide\"><table class=\"summary\">\n<tr>%s</tr>\n%s</table></div>\n"
        .formatted(heads, rows);
  }

  /** A long path may break at its slashes, or it would push the notes off the screen. */
  private String link(int index) {
    return "<a href=\"#s%s\">%s</a>"
        .formatted(index, location(outcomes.get(index)).replace("/", "/<wbr>"));
  }

  private String row(List<Summary.Field> fields, int index) {
    Outcome outcome = outcomes.get(index);
    StringBuilder row = new StringBuilder(outcome.isFaulty() ? "<tr class=\"fault\">" : "<tr>");
    row.append("<td>").append(link(index)).append("</td>");
    for (Summary.Field field : fields.subList(1, fields.size())) {
      row.append(field.numeric() ? "<td class=\"number\">" : "<td>");
      row.append(text(field.cell().apply(outcome))).append("</td>");
    }
    return row.append("</tr>\n").toString();
  }

  private String section(int index) {
    Outcome outcome = outcomes.get(index);
    StringBuilder html = new StringBuilder("<section id=\"s" + index + "\">\n");
    html.append("<h2>%s: %s</h2>\n".formatted(location(outcome), outcome.status()));
    html.append(paragraph(outcome.failed() ? "fault" : "note", outcome.note()));
    html.append(paragraph("rules", String.join(", ", outcome.rules())));
    outcome.warnings().forEach(warning -> html.append(paragraph("fault", warning)));
    PlanPair plans = outcome.plans();
    // Statements without a plan are not shown, since DDL is where credentials tend to be.
    if (plans != null) {
      html.append("<pre class=\"sql\">").append(text(outcome.statement().sql())).append("</pre>\n");
      html.append(paragraph("note", "Fingerprint " + outcome.fingerprint()));
      html.append(declines(outcome)).append(plans(plans, outcome.isChanged()));
    }
    return html.append("</section>\n").toString();
  }

  private String plans(PlanPair plans, boolean open) {
    return "<details%s><summary>Plans</summary>\n".formatted(open ? " open" : "")
        + "<table class=\"plans\">\n<tr><th>Stock Hive</th><th>With Propolis</th></tr>\n"
        + PlanDiff.of(plans).stream()
            .map(
                line ->
                    "<tr>"
                        + cell(line, line.off(), "del")
                        + cell(line, line.on(), "ins")
                        + "</tr>\n")
            .collect(joining())
        + "</table>\n</details>\n";
  }

  /** The depth becomes padding, so that a long line wraps under its own start. */
  private String cell(PlanDiff.Line line, String operator, String mark) {
    String shown = text(operator.strip());
    return "<td style=\"--depth:%d\">%s</td>"
        .formatted(
            operator.length() - operator.stripLeading().length(),
            line.differs() && !shown.isEmpty()
                ? "<%1$s>%2$s</%1$s>".formatted(mark, shown)
                : shown);
  }

  private String paragraph(String style, String words) {
    return words.isEmpty() ? "" : "<p class=\"%s\">%s</p>\n".formatted(style, text(words));
  }

  private String location(Outcome outcome) {
    return text(outcome.statement().location());
  }

  private String forEachOutcome(IntFunction<String> html) {
    return IntStream.range(0, outcomes.size()).mapToObj(html).collect(joining());
  }

  private String text(String plain) {
    return htmlEscaper().escape(secrets.hide(plain));
  }
}
