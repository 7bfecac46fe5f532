package io.propolis.cli.fuzz.judge;

import io.propolis.cli.fuzz.form.Probe.Aspect;
import io.propolis.cli.fuzz.judge.Verdict.Kind;
import io.propolis.cli.fuzz.sql.Query;
import io.propolis.sandbox.rows.RowComparison;
import io.propolis.sandbox.rows.RowDifference;
import io.propolis.sandbox.rows.Rows;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** How one run on Hive ended: with an outcome, or else an error. */
record Result(Query query, Optional<Outcome> outcome, String error) {
  boolean failed() {
    return outcome.isEmpty();
  }

  boolean brokeConstraint() {
    return error.contains("constraint violated");
  }

  /** Compares the rows of two runs on Hive as text, so that a changed scale or padding counts. */
  boolean sameAs(Result other) {
    return !failed() && !other.failed() && differenceFrom(other).isEmpty();
  }

  RowDifference differenceFrom(Result expected) {
    return RowComparison.asMultisets(expected.rows(), rows());
  }

  /** Compares with rows in canonical spelling. */
  boolean gives(Rows right) {
    return !failed() && differenceFrom(right).isEmpty();
  }

  RowDifference differenceFrom(Rows right) {
    return RowComparison.asMultisets(right, Canonical.rows(query, rows().rows()));
  }

  /** Returns a fault in anything but the rows: the columns, or what else a write has left. */
  Optional<Verdict> departureFrom(Result stock) {
    if (failed() || stock.failed()) {
      return Optional.empty();
    }
    Optional<Verdict> columns =
        compare(Kind.WRONG_COLUMNS, stock.rows().columns(), rows().columns());
    Optional<Verdict> keys =
        stock.fact(Aspect.REPEATED_KEYS).isEmpty()
            ? compare(Kind.WRONG_ROWS, Aspect.REPEATED_KEYS, stock)
            : Optional.empty();
    if (!sameAs(stock)) {
      // Other rows, as after a repair, fill other partitions.
      return columns.or(() -> keys);
    }
    return columns
        .or(() -> keys)
        .or(() -> compare(Kind.WRONG_ROWS, Aspect.SECOND_TARGET, stock))
        .or(
            () ->
                hasFoldersOf(stock)
                    ? Optional.empty()
                    : compare(Kind.WRONG_LAYOUT, Aspect.FOLDERS, stock));
  }

  /**
   * A branch of a union that gets no rows leaves no folder, and a plan may share rows out anew. A
   * delta's number, like its write id, only tells it from the others, so deltas are counted.
   */
  private boolean hasFoldersOf(Result stock) {
    List<String> folders = unnumbered(fact(Aspect.FOLDERS), "delta");
    List<String> expected = unnumbered(stock.fact(Aspect.FOLDERS), "delta");
    return folders.stream()
            .allMatch(
                folder ->
                    Collections.frequency(folders, folder)
                        <= Collections.frequency(expected, folder))
        && unnumbered(folders, "HIVE_UNION_SUBDIR")
            .containsAll(unnumbered(expected, "HIVE_UNION_SUBDIR"));
  }

  private static List<String> unnumbered(List<String> folders, String kind) {
    return folders.stream().map(folder -> folder.replaceAll(kind + "_\\d+", kind)).toList();
  }

  private Optional<Verdict> compare(Kind kind, Aspect aspect, Result stock) {
    return compare(kind, stock.fact(aspect), fact(aspect));
  }

  private static Optional<Verdict> compare(Kind kind, List<?> stock, List<?> plugin) {
    return stock.equals(plugin)
        ? Optional.empty()
        : Optional.of(
            new Verdict(
                kind, "Hive (-) against the plugin (+):\n- %s\n+ %s".formatted(stock, plugin)));
  }

  Rows rows() {
    return outcome.orElseThrow().rows();
  }

  private List<String> fact(Aspect aspect) {
    return outcome.orElseThrow().fact(aspect);
  }
}
