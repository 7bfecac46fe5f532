package io.propolis.cli.compare;

import static java.util.stream.Collectors.joining;

import io.propolis.cli.compare.Summary.Field;
import io.propolis.cli.measure.TextTable;
import io.propolis.sandbox.script.Statement;
import java.io.PrintWriter;
import java.util.List;
import java.util.function.Function;

/** The table of statements in a terminal. Each row is printed as soon as its statement is done. */
final class LiveTable {
  private final PrintWriter out;
  private final Secrets secrets;
  private final List<Field> fields;
  private final int longestLocation;
  private boolean hasTitles;

  LiveTable(PrintWriter out, List<List<Statement>> scripts, boolean executes, Secrets secrets) {
    this.out = out;
    this.secrets = secrets;
    fields = Summary.FIELDS.stream().filter(field -> executes || !field.needsRuns()).toList();
    longestLocation =
        scripts.stream()
            .flatMap(List::stream)
            .mapToInt(it -> it.location().length())
            .max()
            .orElse(0);
  }

  void print(Outcome outcome) {
    if (!hasTitles) {
      hasTitles = true;
      print(Field::title);
      print(field -> "-".repeat(widthOf(field) - 1) + (field.numeric() ? ":" : "-"));
    }
    print(field -> secrets.hide(field.cell().apply(outcome)));
  }

  private void print(Function<Field, String> text) {
    out.println(
        fields.stream()
            .map(field -> TextTable.cell(text.apply(field), widthOf(field), field.numeric()))
            .collect(joining(" | ", "| ", " |")));
  }

  private int widthOf(Field field) {
    int wanted = field.equals(fields.get(0)) ? longestLocation : field.width();
    return Math.max(wanted, field.title().length());
  }
}
