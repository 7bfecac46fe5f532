package io.propolis.estimates;

import io.propolis.sandbox.hive.EmbeddedSession;
import io.propolis.sandbox.hive.Explain;
import io.propolis.sandbox.script.Script;

/** The rows that the tests of sampling use. */
final class Data {
  static final int ROWS = 300_000;

  /**
   * {@code id} is a sorted key, {@code visit} and {@code day} are sorted too, {@code usr} is
   * scattered, {@code city} fixes {@code country}, and half of {@code hot} is one value.
   */
  static final String SOURCE =
      """
      SET hive.stats.autogather=false;
      SET hive.stats.column.autogather=false;
      CREATE TABLE source STORED AS ORC AS
      SELECT p id, cast(p / 10 AS INT) visit, date_add('2020-01-01', cast(p / 3000 AS INT)) day,
        concat('secret', crc32(cast(p AS STRING)) % 40000) usr, cast(p % 500 AS DECIMAL(9, 2)) city,
        cast(p % 500 % 20 AS CHAR(4)) country, if(p % 2 = 0, 0, p) hot, if(p % 4 = 0, 1, NULL) rare,
        map('a', p) attributes
      FROM (SELECT posexplode(split(space(299999), ' ')) AS (p, v)) x;
      """;

  static final String COLUMNS =
      "(id INT, visit INT, day DATE, usr STRING, city DECIMAL(9, 2), country CHAR(4), hot INT, rare INT, attributes MAP<STRING, INT>)";

  private Data() {}

  /** Returns a query of the numbers {@code i} from 0. */
  static String numbers(int count) {
    return "(SELECT pos i FROM (SELECT posexplode(split(space(%d), ' '))) x) n"
        .formatted(count - 1);
  }

  static void run(EmbeddedSession session, String script) {
    Script.parse("test", script).execute(session);
  }

  static String locationOf(EmbeddedSession session, String table) {
    return session.execute("DESCRIBE FORMATTED " + table).lines().stream()
        .filter(line -> line.startsWith("Location:"))
        .map(line -> line.substring("Location:".length()).strip().split("\\s", -1)[0])
        .findFirst()
        .orElseThrow();
  }

  /** Estimates the rows of a query, and returns what EXPLAIN CBO says of that. */
  static String notes(EmbeddedSession session, String sql) {
    return notes(Onlooker.watch(session, sql, (plan, statistics) -> statistics.rows(plan)));
  }

  /** Returns what EXPLAIN CBO says of the estimates. */
  static String notes(Explain explain) {
    return String.join("\n", explain.estimated());
  }
}
