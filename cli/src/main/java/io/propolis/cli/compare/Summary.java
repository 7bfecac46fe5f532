package io.propolis.cli.compare;

import io.propolis.cli.measure.Figures;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;

/** The table of statements and the sentence about it, which the terminal and the page both show. */
record Summary(List<Outcome> outcomes) {
  /**
   * A column of the table.
   *
   * @param width what it takes in a terminal, where rows are printed before the later ones are
   *     known
   */
  record Field(
      String title,
      int width,
      boolean numeric,
      boolean needsRuns,
      Function<Outcome, String> cell) {}

  static final List<Field> FIELDS =
      List.of(
          new Field("Statement", 0, false, false, outcome -> outcome.statement().location()),
          new Field("Plan", 9, false, false, Outcome::status),
          new Field("Est. saving", 0, true, false, it -> Figures.seconds(it.estimatedSaving())),
          new Field("Off s", 7, true, true, Outcome::offSeconds),
          new Field("On s", 7, true, true, Outcome::onSeconds),
          new Field("Speed-up", 0, true, true, Outcome::speedUp),
          new Field("Rows", 22, false, true, Outcome::rows),
          new Field("Rules", 36, false, false, outcome -> String.join(", ", outcome.rules())),
          new Field("Note", 0, false, false, outcome -> outcome.failed() ? "" : outcome.note()));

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

  private long count(Predicate<Outcome> test) {
    return outcomes.stream().filter(test).count();
  }
}
