package io.propolis.cli.fuzz.form;

import static java.util.stream.Collectors.joining;

import io.propolis.cli.fuzz.sql.Dialect;
import io.propolis.cli.fuzz.sql.Query;
import io.propolis.cli.fuzz.sql.Storage;
import io.propolis.sandbox.rows.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An INSERT into a table. With no option, it is INSERT INTO an empty one. */
public record Insert(Storage storage, Set<Option> options) implements Form {
  private static final String SECOND_TARGET = "also_written";
  private static final String BUCKET =
      "regexp_extract(INPUT__FILE__NAME, '/(bucket_)?([0-9]+)[^/]*$', 2) AS bucket_number";
  private static final int OLD_VALUE = -7;
  private static final int CHECKED_BOUND = 30;

  /** What the statement or its target has. Those that need a column take the first integer. */
  public enum Option {
    OVERWRITE,
    /** A row that is there before. */
    OLD_ROW,
    STATIC_PARTITION,
    DYNAMIC_PARTITION,
    BUCKETS,
    /** A column list that leaves out a column with a default. */
    DEFAULT_VALUE,
    /** A column list that leaves out a column whose default is {@code surrogate_key()}. */
    SURROGATE_KEY,
    /** A CHECK constraint, which large values break. */
    CHECK,
    /** A multi-insert, whose other target gets an aggregate. */
    SECOND_TARGET
  }

  @Override
  public String label() {
    if (has(Option.SECOND_TARGET)) {
      return "multi-insert";
    }
    return has(Option.OVERWRITE) ? "INSERT OVERWRITE" : "INSERT INTO";
  }

  @Override
  public Steps steps(Query query, int run) {
    List<String> setup = new ArrayList<>(List.of(create(query)));
    List<Probe> probes = new ArrayList<>(List.of(readBack(query), Target.folders(Target.NAME)));
    List<String> cleanup = new ArrayList<>(List.of(Target.DROP));
    if (has(Option.OLD_ROW)) {
      setup.add(
          head(query, false)
              + "SELECT "
              + Target.valuesWith(query, OLD_VALUE)
              + (has(Option.DYNAMIC_PARTITION) ? ", 1" : ""));
    }
    if (has(Option.SURROGATE_KEY)) {
      probes.add(new Probe(Probe.Aspect.REPEATED_KEYS, "SELECT surrogate FROM " + Target.NAME));
    }
    if (has(Option.SECOND_TARGET)) {
      setup.add("CREATE TABLE " + SECOND_TARGET + " (k BIGINT, n BIGINT)");
      probes.add(new Probe(Probe.Aspect.SECOND_TARGET, "SELECT * FROM " + SECOND_TARGET));
      cleanup.add("DROP TABLE IF EXISTS " + SECOND_TARGET);
    }
    return new Steps(
        setup, List.of(query.withClause(Dialect.HIVE) + insert(query)), probes, cleanup);
  }

  private String create(Query query) {
    List<String> columns = new ArrayList<>(Target.declarations(query));
    String key = key(query);
    if (has(Option.CHECK)) {
      int at = Target.firstInteger(query);
      columns.set(
          at,
          "%s CHECK (%2$s IS NULL OR %2$s < %3$d)".formatted(columns.get(at), key, CHECKED_BOUND));
    }
    if (has(Option.DEFAULT_VALUE)) {
      columns.add("preset INT DEFAULT 7");
    }
    if (has(Option.SURROGATE_KEY)) {
      columns.add("surrogate BIGINT DEFAULT surrogate_key()");
    }
    String partitions = partitions("fixed STRING", "computed INT");
    return "CREATE TABLE %s (%s) ".formatted(Target.NAME, String.join(", ", columns))
        + (partitions.isEmpty() ? "" : "PARTITIONED BY (" + partitions + ") ")
        + (has(Option.BUCKETS) ? "CLUSTERED BY (" + key + ") INTO 2 BUCKETS " : "")
        + storage.clause();
  }

  private String insert(Query query) {
    String head = head(query, has(Option.OVERWRITE));
    if (!has(Option.DYNAMIC_PARTITION) && !has(Option.SECOND_TARGET)) {
      return head + query.sql(Dialect.HIVE);
    }
    String from = "FROM " + Query.nested(query, Dialect.HIVE) + " s\n";
    String select =
        "SELECT "
            + String.join(", ", Target.names(query))
            + (has(Option.DYNAMIC_PARTITION) ? ", pmod(" + key(query) + ", 2)\n" : "\n");
    return has(Option.SECOND_TARGET)
        ? from
            + head
            + select
            + "INSERT INTO %s SELECT %2$s, count(*) WHERE %2$s > 0 GROUP BY %2$s"
                .formatted(SECOND_TARGET, key(query))
        : head + select + from.strip();
  }

  private String head(Query query, boolean overwrite) {
    String partitions = partitions("fixed='a'", "computed");
    String listed =
        String.join(", ", Target.names(query))
            + (has(Option.DYNAMIC_PARTITION) ? ", computed" : "");
    return (overwrite ? "INSERT OVERWRITE TABLE " : "INSERT INTO ")
        + Target.NAME
        + (partitions.isEmpty() ? "" : " PARTITION (" + partitions + ")")
        + (hasColumnList() ? " (" + listed + ")\n" : "\n");
  }

  private Probe readBack(Query query) {
    String partitions = partitions("fixed", "computed");
    return Target.rows(
        String.join(", ", Target.names(query))
            + (has(Option.DEFAULT_VALUE) ? ", preset" : "")
            + (partitions.isEmpty() ? "" : ", " + partitions)
            + (has(Option.BUCKETS) ? ", " + BUCKET : ""));
  }

  private String partitions(String fixed, String computed) {
    return Stream.of(
            has(Option.STATIC_PARTITION) ? fixed : "",
            has(Option.DYNAMIC_PARTITION) ? computed : "")
        .filter(column -> !column.isEmpty())
        .collect(joining(", "));
  }

  @Override
  public boolean fits(Query query) {
    // Which partitions a dynamic OVERWRITE replaces depends on the rows.
    boolean mayKeepOldRow = has(Option.OLD_ROW) && has(Option.DYNAMIC_PARTITION);
    return Target.holds(storage, query)
        && Target.firstInteger(query) >= 0
        && !(has(Option.OVERWRITE) && (hasColumnList() || mayKeepOldRow))
        && (storage.isTransactional() || !has(Option.SURROGATE_KEY));
  }

  @Override
  public boolean isTransactional() {
    return storage.isTransactional();
  }

  /** A row that breaks the constraint is left out, so that a write which stores it is wrong. */
  @Override
  public List<Row> expected(Query query, List<Row> rows) {
    List<Row> stored = new ArrayList<>(rows);
    stored.removeIf(row -> breaksCheck(query, row));
    if (has(Option.OLD_ROW) && !has(Option.OVERWRITE)) {
      stored.add(Target.rowWith(query, OLD_VALUE));
    }
    return stored;
  }

  @Override
  public boolean refuses(Query query, List<Row> rows) {
    return rows.stream().anyMatch(row -> breaksCheck(query, row));
  }

  private boolean breaksCheck(Query query, Row row) {
    String key = has(Option.CHECK) ? row.values().get(Target.firstInteger(query)) : null;
    return key != null && Double.parseDouble(key) >= CHECKED_BOUND;
  }

  @Override
  public Stream<Form> simpler() {
    Stream<Form> fewerOptions = options.stream().sorted().map(this::without);
    return Stream.concat(
        Stream.of(Fetch.PLAIN, new Insert(storage, Set.of()), new Insert(Storage.TEXT, options)),
        fewerOptions);
  }

  private Form without(Option option) {
    return new Insert(
        storage, options.stream().filter(kept -> kept != option).collect(Collectors.toSet()));
  }

  private boolean hasColumnList() {
    return has(Option.DEFAULT_VALUE) || has(Option.SURROGATE_KEY);
  }

  private boolean has(Option option) {
    return options.contains(option);
  }

  private static String key(Query query) {
    return Target.names(query).get(Target.firstInteger(query));
  }
}
