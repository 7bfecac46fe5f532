package io.propolis.cli.conformance;

import io.propolis.hive.modes.Computations;
import io.propolis.hive.modes.Meanings;
import io.propolis.sandbox.hive.EmbeddedSession;
import io.propolis.sandbox.hive.StatementException;
import io.propolis.sandbox.rows.Column;
import io.propolis.sandbox.rows.Row;
import io.propolis.sandbox.rows.RowComparison;
import io.propolis.sandbox.rows.RowDifference;
import io.propolis.sandbox.rows.Rows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.QueryPlan;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.plan.BaseWork;

/** Runs queries in two ways and compares their rows, many items to a query. */
final class Queries {
  /** How several items make one query, and how to find each item's rows in its result. */
  interface Form {
    String sql(List<Item> items);

    Rows part(Rows result, int item);
  }

  /** What an item gave: rows, or the kind of its failure. */
  private record Outcome(Rows rows, String failure) {}

  private static final Pattern EXCEPTION = Pattern.compile("\\w+Exception(?=:)");

  private final EmbeddedSession session;
  private final Findings findings;

  Queries(EmbeddedSession session, Findings findings) {
    this.session = session;
    this.findings = findings;
  }

  /** Makes each item a column. The template takes them, after one column that names the row. */
  static Form columns(String template) {
    return new Form() {
      @Override
      public String sql(List<Item> items) {
        return template.replace(
            "%s", items.stream().map(Item::sql).collect(Collectors.joining(", ")));
      }

      @Override
      public Rows part(Rows result, int item) {
        List<Column> columns = List.of(result.columns().get(0), result.columns().get(item + 1));
        return new Rows(
            columns,
            result.rows().stream()
                .map(row -> new Row(Arrays.asList(row.values().get(0), row.values().get(item + 1))))
                .toList());
      }
    };
  }

  /** Makes each item, a query, a branch of a UNION ALL. */
  static Form branches() {
    return new Form() {
      @Override
      public String sql(List<Item> items) {
        return IntStream.range(0, items.size())
            .mapToObj(i -> "SELECT %d, b.* FROM (%s) b".formatted(i, items.get(i).sql()))
            .collect(Collectors.joining(" UNION ALL "));
      }

      @Override
      public Rows part(Rows result, int item) {
        return new Rows(
            result.columns().subList(1, result.columns().size()),
            result.rows().stream()
                .filter(row -> String.valueOf(item).equals(row.values().get(0)))
                .map(row -> new Row(row.values().subList(1, row.values().size())))
                .toList());
      }
    };
  }

  /** Returns whether Hive accepts a query, and vectorizes all of it. */
  boolean isVectorized(String sql) {
    return plan(
            sql,
            Way.VECTORIZED,
            plan ->
                Utilities.getTezTasks(plan.getRootTasks()).stream()
                    .flatMap(task -> task.getWork().getAllWork().stream())
                    .allMatch(BaseWork::getVectorMode))
        .orElse(false);
  }

  private <T> Optional<T> plan(String sql, Way way, Function<QueryPlan, T> reader) {
    try {
      return Optional.of(
          session.with(
              way.settings(), () -> session.compile(sql, it -> reader.apply(it.getPlan()))));
    } catch (StatementException e) {
      return Optional.empty();
    }
  }

  /** Reports each item for which one of the other ways does not give what the first gives. */
  void compare(List<Item> items, Form form, Way first, Way... others) {
    if (items.isEmpty()) {
      return;
    }
    List<Outcome> expected = run(items, form, first);
    for (Way other : others) {
      List<Outcome> got = run(items, form, other);
      for (int i = 0; i < items.size(); i++) {
        Item item = items.get(i);
        findings.count();
        Optional<String> example = difference(expected.get(i), first, got.get(i), other);
        if (example.isPresent()) {
          boolean guarded = isGuarded(form.sql(List.of(item)), first, other);
          findings.add(new Disagreement(item.subject(), item.types(), example.get(), guarded));
        }
      }
    }
  }

  /** Halves a query that fails, until the items that fail stand alone. */
  private List<Outcome> run(List<Item> items, Form form, Way way) {
    List<Outcome> outcomes = new ArrayList<>();
    try {
      Rows rows = session.with(way.settings(), () -> session.execute(form.sql(items)));
      for (int i = 0; i < items.size(); i++) {
        outcomes.add(new Outcome(form.part(rows, i), ""));
      }
    } catch (StatementException e) {
      if (items.size() == 1) {
        return List.of(new Outcome(Rows.NONE, lastException(e)));
      }
      outcomes.addAll(run(items.subList(0, items.size() / 2), form, way));
      outcomes.addAll(run(items.subList(items.size() / 2, items.size()), form, way));
    }
    return outcomes;
  }

  /** Tez hands the causes of a failed task over as text. */
  private static String lastException(StatementException failure) {
    return EXCEPTION
        .matcher(String.valueOf(failure.getMessage()))
        .results()
        .map(MatchResult::group)
        .reduce("an error", (earlier, later) -> later);
  }

  private static Optional<String> difference(Outcome one, Way first, Outcome other, Way second) {
    if (one.failure().isEmpty() != other.failure().isEmpty()) {
      Way failing = one.failure().isEmpty() ? second : first;
      return Optional.of(failing.name() + Disagreement.FAILS + one.failure() + other.failure());
    }
    RowDifference difference = RowComparison.asMultisets(one.rows(), other.rows());
    if (difference.isEmpty()) {
      return Optional.empty();
    }
    Optional<Row> missing = difference.missing().stream().findFirst();
    Optional<Row> extra =
        difference.unexpected().stream()
            .filter(row -> missing.isEmpty() || nameOf(row).equals(nameOf(missing.get())))
            .findFirst();
    return Optional.of(
        "%s %s, %s %s".formatted(text(missing), first.name(), text(extra), second.name()));
  }

  private static String nameOf(Row row) {
    return String.valueOf(row.values().get(0));
  }

  private static String text(Optional<Row> row) {
    return row.map(it -> "(" + it.toString().replace("\t", ", ") + ")").orElse("no such row");
  }

  /** Returns whether the plugin would see a difference between the two plans of a query. */
  private boolean isGuarded(String sql, Way first, Way second) {
    List<Computations> plans = new ArrayList<>();
    for (Way way : List.of(first, second)) {
      plan(sql, way, it -> Computations.of(it.getRootTasks(), it.getFetchTask()))
          .ifPresent(plans::add);
    }
    return plans.size() == 2
        && (differs(plans.get(0), plans.get(1)) || differs(plans.get(1), plans.get(0)));
  }

  private static boolean differs(Computations stock, Computations changed) {
    Meanings meanings = new Meanings(() -> Optional.of(stock));
    return changed.all().stream().anyMatch(it -> !it.isRepaired() && !meanings.isAsOnStockHive(it));
  }
}
