package io.propolis.cli.compare;

import io.propolis.cli.measure.Figures;
import io.propolis.cli.measure.TextTable;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;

/** The table of statements and the sentence about it, which the terminal and the page both show. */
record Summary(List<Outcome> outcomes) {
  /** A column of the table. */
  record Field(String title, boolean numeric, Function<Outcome, String> cell) {}

  private static final List<Field> FIELDS =
      List.of(
          new Field("Statement", false, outcome -> outcome.statement().location()),
          new Field("Plan", false, Outcome::status),
          new Field("Est. saving", true, outcome -> Figures.seconds(outcome.estimatedSaving())),
          new Field("Off s", true, Outcome::offSeconds),
          new Field("On s", true, Outcome::onSeconds),
          new Field("Speed-up", true, Outcome::speedUp),
          new Field("Rows", false, Outcome::rows),
          new Field("Rules", false, outcome -> String.join(", ", outcome.rules())),
          new Field("Note", false, outcome -> outcome.failed() ? "" : outcome.note()));

  /** The columns that have something in them. */
  List<Field> fields() {
    return FIELDS.stream()
        .filter(field -> count(outcome -> !field.cell().apply(outcome).isEmpty()) > 0)
        .toList();
  }

  String sentence() {
    return "Plans changed: %d of %d. Skipped: %d. Failed, or rows differ: %d.%s"
        .formatted(
            count(Outcome::isChanged),
            count(outcome -> outcome.plans() != null),
            count(outcome -> outcome.plans() == null && !outcome.failed()),
            count(Outcome::isFaulty),
            total());
  }

  private String total() {
    return outcomes.stream()
        .map(Outcome::execution)
        .filter(Objects::nonNull)
        .reduce(Execution::plus)
        .map(
            all ->
                " Wrong on stock Hive: %s. Time: %s s off, %s s on."
                    .formatted(
                        count(outcome -> outcome.has(Execution.Verdict.REPAIRED)),
                        Figures.seconds(all.offSeconds()),
                        Figures.seconds(all.onSeconds())))
        .orElse("");
  }

  String table(Secrets secrets) {
    TextTable<Outcome> table = new TextTable<>(outcomes);
    for (Field field : fields()) {
      Function<Outcome, String> cell = field.cell().andThen(secrets::hide);
      if (field.numeric()) {
        table.number(field.title(), cell);
      } else {
        table.text(field.title(), cell);
      }
    }
    return table.toString();
  }

  private long count(Predicate<Outcome> test) {
    return outcomes.stream().filter(test).count();
  }
}
