package io.propolis.cli.compare;

import static java.util.stream.Collectors.joining;

import io.propolis.sandbox.hive.HiveSession;
import io.propolis.sandbox.hive.StatementException;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Knows from {@code DESCRIBE FORMATTED} whether ANALYZE would give a rule what it lacks. */
final class Gathering {
  /** Of the storage handlers, only Iceberg's keeps statistics. */
  private static final Pattern FOREIGN =
      Pattern.compile("(?im)^\\s*storage_handler\\s++(?!\\S*iceberg)");

  private static final String COUNTED =
      "(tinyint|smallint|int|bigint|float|double|decimal|boolean|string|varchar|char|date"
          + "|timestamp(?! with))\\b";

  private final HiveSession session;
  private final Map<String, String> descriptions = new HashMap<>();

  Gathering(HiveSession session) {
    this.session = session;
  }

  static String quoted(String table) {
    return Stream.of(table.split("\\.", -1))
        .map(name -> "`" + name.replace("`", "``") + "`")
        .collect(joining("."));
  }

  /** Takes from a decline the wish for statistics that cannot be had, or are there already. */
  Decline realistic(Decline decline) {
    String table = decline.lacks().get("table");
    String column = decline.lacks().getOrDefault("column", "");
    return table == null || helps(descriptions.computeIfAbsent(table, this::describe), column)
        ? decline
        : new Decline(decline.rule(), decline.reason(), Map.of());
  }

  /**
   * Hive gathers nothing for a MAP, ARRAY, STRUCT or virtual column. Statistics that are accurate
   * and still lacking are those of an empty table, or of a column of NULLs.
   */
  private static boolean helps(String description, String column) {
    if (description.isEmpty() || FOREIGN.matcher(description).find()) {
      return false;
    }
    if (column.isEmpty()) {
      return !(description.contains("\"BASIC_STATS\":\"true\"")
          && Pattern.compile("(?m)^\\s*numRows\\s+0\\s*$").matcher(description).find());
    }
    return Pattern.compile("(?im)^" + Pattern.quote(column) + "\\s+" + COUNTED)
            .matcher(description)
            .find()
        && !description.contains("\"" + column + "\":\"true\"");
  }

  /** Empty for what is no table of the metastore's, such as a materialized CTE. */
  private String describe(String table) {
    try {
      return String.join("\n", session.execute("DESCRIBE FORMATTED " + quoted(table)).lines())
          .replaceAll("(?m)\\\\|\\t(NULL|null)(?=\\t|$)", "");
    } catch (StatementException e) {
      return "";
    }
  }
}
