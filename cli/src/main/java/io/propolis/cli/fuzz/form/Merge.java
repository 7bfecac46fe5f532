package io.propolis.cli.fuzz.form;

import static java.util.stream.Collectors.joining;

import io.propolis.cli.fuzz.sql.Dialect;
import io.propolis.cli.fuzz.sql.Query;
import io.propolis.cli.fuzz.sql.Storage;
import io.propolis.sandbox.rows.Row;
import java.util.List;
import java.util.stream.Stream;

/**
 * A MERGE of the query's rows into a table of one row, on the first integer column. A row that
 * matches replaces that one, and the others are inserted.
 */
public record Merge() implements Form {
  private static final int OLD_KEY = 4;

  @Override
  public String label() {
    return "MERGE";
  }

  @Override
  public Steps steps(Query query, int run) {
    List<String> names = Target.names(query);
    String key = names.get(Target.firstInteger(query));
    String merge =
        "MERGE INTO %s t USING %s s ON t.%3$s = s.%3$s"
                .formatted(Target.NAME, Query.nested(query, Dialect.HIVE), key)
            + names.stream()
                .map(name -> name + " = s." + name)
                .collect(joining(", ", "\nWHEN MATCHED THEN UPDATE SET ", ""))
            + names.stream()
                .map(name -> "s." + name)
                .collect(joining(", ", "\nWHEN NOT MATCHED THEN INSERT VALUES (", ")"));
    return new Steps(
        List.of(
            "CREATE TABLE %s (%s) %s"
                .formatted(
                    Target.NAME,
                    String.join(", ", Target.declarations(query)),
                    Storage.ACID.clause()),
            "INSERT INTO %s SELECT %s".formatted(Target.NAME, Target.valuesWith(query, OLD_KEY))),
        List.of(merge),
        List.of(Target.rows("*"), Target.folders(Target.NAME)),
        List.of(Target.DROP));
  }

  @Override
  public boolean fits(Query query) {
    return Target.holds(Storage.ACID, query)
        && Target.firstInteger(query) >= 0
        && query.withClause(Dialect.HIVE).isEmpty();
  }

  @Override
  public boolean isTransactional() {
    return true;
  }

  @Override
  public List<Row> expected(Query query, List<Row> rows) {
    int key = Target.firstInteger(query);
    return rows.stream().anyMatch(row -> Integer.toString(OLD_KEY).equals(row.values().get(key)))
        ? rows
        : Stream.concat(rows.stream(), Stream.of(Target.rowWith(query, OLD_KEY))).toList();
  }

  @Override
  public Stream<Form> simpler() {
    return Stream.of(Fetch.PLAIN);
  }
}
