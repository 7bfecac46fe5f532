package io.propolis.cli.log;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import io.propolis.cli.log.History.Tally;
import io.propolis.cli.measure.Figures;
import io.propolis.cli.measure.TextTable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The sentences and tables about a log, which the terminal and the page both show. */
final class LogSummary {
  /** A table with its title, and the lines for the control file that go with it. */
  record Section(String title, TextTable<?> table, List<String> controlLines) {}

  private record Row(History statement, Tally tally) {}

  private static final Comparator<Row> MOST_RUNS = largest(tally -> tally.runs);
  private static final Comparator<Row> MOST_SAVED =
      largest(tally -> tally.saving)
          .thenComparing(largest(tally -> tally.seconds))
          .thenComparing(MOST_RUNS);

  final Statements statements;
  final BeforeAndAfter times;
  private final List<History> all;
  private final int top;
  private final boolean showsText;

  /** Takes the most statements in a table. */
  LogSummary(Statements statements, int top, boolean showsText) {
    this.statements = statements;
    this.top = top;
    this.showsText = showsText;
    all = statements.all();
    times = new BeforeAndAfter(statements);
  }

  private static Comparator<Row> largest(ToDoubleFunction<Tally> figure) {
    return Comparator.comparingDouble(
        row -> {
          double value = figure.applyAsDouble(row.tally());
          return Double.isNaN(value) ? 0 : -value;
        });
  }

  String render() {
    StringBuilder text = new StringBuilder(String.join("\n", sentences())).append('\n');
    for (Section section : sections()) {
      text.append('\n').append(section.title()).append("\n\n").append(section.table());
      if (!section.controlLines().isEmpty()) {
        text.append("\nTo hold them back, add to the control file:\n\n");
        section.controlLines().forEach(line -> text.append("    ").append(line).append('\n'));
      }
    }
    return text.toString();
  }

  List<String> sentences() {
    if (statements.changedRuns == 0 && times.changes.isEmpty()) {
      return List.of(
          "No changed statement in the log. Propolis writes its lines at level INFO of the logger"
              + " io.propolis, in every mode but off.");
    }
    List<String> sentences = new ArrayList<>();
    sentences.add(
        "Changed runs: %s, of which %s only in shadow mode. Distinct statements: %s."
            .formatted(
                statements.changedRuns,
                statements.changedInShadow,
                all.stream().filter(History::isChanged).count()));
    if (statements.forgotten > 0) {
      sentences.add(
          "The log has too many different statements to keep, so %s rare ones are left out."
              .formatted(statements.forgotten));
    }
    if (times.changes.isEmpty()) {
      sentences.add(
          "No times to compare yet: that takes runs of a changed statement before and after a"
              + " change of mode.");
    } else {
      sentences.addAll(totals());
    }
    return sentences;
  }

  private List<String> totals() {
    List<String> sentences = new ArrayList<>();
    long faster = times.statements(Change::isFaster);
    long slower = times.statements(Change::isSlower);
    sentences.add(
        "Statements with runs before and after: %s. Faster: %s, by %s in all. Slower: %s, by %s."
            .formatted(
                times.statements(it -> true),
                faster,
                Figures.duration(times.gained()),
                slower,
                Figures.duration(times.lost())));
    double tasks = times.taskSecondsSaved();
    sentences.add(
        "%s in all: %s of run time%s.%s"
            .formatted(
                times.saved() < 0 ? "Lost" : "Saved",
                Figures.duration(Math.abs(times.saved())),
                times.idleSampling() < 1
                    ? ""
                    : ", counting %s of sampling that changed no plan"
                        .formatted(Figures.duration(times.idleSampling())),
                Double.isNaN(tasks)
                    ? ""
                    : " Task time %s: %s."
                        .formatted(
                            tasks < 0 ? "lost" : "saved", Figures.duration(Math.abs(tasks)))));
    long past = slower - times.statements(it -> it.isSlower() && it.isInUse());
    if (past > 0) {
      sentences.add("Slower only on a plan that they no longer use: %s.".formatted(past));
    }
    if (Math.abs(times.drift - 1) >= 0.05) {
      sentences.add(
          "Unchanged statements now take %s as long. That is put down to the cluster."
              .formatted(Figures.ratio(times.drift)));
    }
    return sentences;
  }

  List<Section> sections() {
    List<Change> slower = times.slower();
    return Stream.of(
            changes(
                "Slower with Propolis",
                slower,
                "Lost",
                slower.stream().limit(top).map(Change::controlLine).distinct().toList()),
            tallies(
                "Failed or cancelled on a changed plan, and never in shadow mode",
                History::newFailures,
                MOST_RUNS),
            changes("Faster with Propolis", times.faster(), "Saved", List.of()),
            tallies(
                "Repaired: on stock Hive and in shadow mode, their rows may be wrong",
                it -> it.repaired,
                MOST_RUNS),
            tallies(
                "Fell back: they failed with these rewrites, and worked without",
                it -> it.fellBack,
                MOST_RUNS),
            tallies(
                "Rewritten, by estimated saving in seconds of one core, then by time",
                it -> it.rewritten,
                MOST_SAVED),
            rules())
        .filter(section -> !section.table().isEmpty())
        .toList();
  }

  /** Names a statement in a chart, where there is room for a write's target and little more. */
  String label(History statement) {
    return showsText && !statement.text.isEmpty()
        ? statement.text.replaceFirst("(?i)^insert (into|overwrite)( table)? ", "")
        : statement.fingerprint;
  }

  private Section changes(String title, List<Change> changes, String total, List<String> lines) {
    return new Section(
        cutShort(title, changes.size()),
        new TextTable<>(changes.stream().limit(top).toList())
            .text("Statement", it -> it.statement().fingerprint)
            .number("Runs", it -> String.valueOf(it.runs()))
            .number("Before s", it -> Figures.format("%.1f", it.usedTo(Measure::seconds)))
            .number("After s", it -> Figures.format("%.1f", it.now(Measure::seconds)))
            .number(total, it -> Figures.duration(Math.abs(it.seconds())))
            .number("Input", it -> growth(it, Measure::input))
            .number("Task time", it -> growth(it, Measure::task))
            .number("Rows read", it -> growth(it, Measure::rows))
            .number("Shuffled", it -> growth(it, Measure::shuffled))
            .text(
                "Rules",
                it -> String.join(", ", Run.union(it.plan().rewrites(), it.plan().repairs())))
            .text("Text", it -> showsText ? it.statement().text : ""),
        lines);
  }

  private static String growth(Change change, ToDoubleFunction<Measure> figure) {
    return Figures.ratio(change.now(figure) / change.usedTo(figure));
  }

  private Section tallies(
      String title, Function<History, @Nullable Tally> kind, Comparator<Row> order) {
    List<Row> rows = new ArrayList<>();
    for (History statement : all) {
      Tally tally = kind.apply(statement);
      if (tally != null) {
        rows.add(new Row(statement, tally));
      }
    }
    boolean saves = order.equals(MOST_SAVED);
    return new Section(
        cutShort(title, rows.size()),
        new TextTable<>(rows.stream().sorted(order).limit(top).toList())
            .text("Statement", row -> row.statement().fingerprint)
            .number("Runs", row -> String.valueOf(row.tally().runs))
            .number("Saving", row -> saves ? Figures.format("%.1f", row.tally().saving) : "")
            .number("Ran for s", row -> Figures.format("%.1f", row.tally().seconds))
            .text("Rules", row -> String.join(", ", row.tally().rules))
            .text("Last query id", row -> row.tally().lastQueryId)
            .text("Text", row -> showsText ? row.statement().text : ""),
        List.of());
  }

  private String cutShort(String title, int rows) {
    return title + (rows > top ? " (the first %s of %s)".formatted(top, rows) : "");
  }

  private Section rules() {
    Map<String, Long> users =
        all.stream()
            .flatMap(it -> Run.union(rulesOf(it.rewritten), rulesOf(it.repaired)).stream())
            .collect(groupingBy(rule -> rule, counting()));
    return new Section(
        "Rules",
        new TextTable<>(
                statements.runsByRule.entrySet().stream()
                    .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                    .toList())
            .text("Rule", Map.Entry::getKey)
            .number("Runs", rule -> rule.getValue().toString())
            .number("Statements", rule -> users.getOrDefault(rule.getKey(), 0L).toString()),
        List.of());
  }

  private static List<String> rulesOf(@Nullable Tally tally) {
    return tally == null ? List.of() : tally.rules;
  }
}
