package io.propolis.sandbox.plan;

import io.propolis.sandbox.io.InputException;
import io.propolis.sandbox.script.Sql;
import io.propolis.sandbox.script.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Turns a statement outside the cases into HiveQL that starts no job. Beside settings and DDL there
 * is {@code STATISTICS}, with a line for each column:
 *
 * <pre>
 * STATISTICS t PARTITION (dt = 'a') rows=1000
 *   k distinct=10 nulls=0 min=1 max=10;
 * </pre>
 */
final class Setup {
  private static final Pattern STATISTICS =
      Pattern.compile("(?i)statistics\\s+([\\w.`]+)(\\h+partition\\h*\\(.*\\))?");
  private static final Pattern DDL =
      Pattern.compile("(?i)(set|reset|create|alter|drop|use|add)\\b");
  private static final Pattern VIEW = Pattern.compile("(?i)create\\s+(or\\s+replace\\s+)?view\\b");

  private static final Map<String, String> OF_TABLE =
      Map.of("rows", "numRows", "bytes", "rawDataSize");
  private static final Map<String, String> OF_COLUMN =
      Map.of(
          "distinct", "numDVs",
          "nulls", "numNulls",
          "min", "lowValue",
          "max", "highValue",
          "length", "avgColLen",
          "maxlength", "maxColLen",
          "trues", "numTrues",
          "falses", "numFalses");

  private Setup() {}

  static List<Statement> of(Statement statement) {
    String sql = statement.sql();
    Matcher statistics = STATISTICS.matcher(sql);
    if (statistics.lookingAt()) {
      String partition = statistics.group(2);
      String table = statistics.group(1) + (partition == null ? "" : partition);
      return statistics(statement, table, sql.substring(statistics.end()));
    }
    if (!DDL.matcher(sql).lookingAt() || (Sql.hasQuery(sql) && !VIEW.matcher(sql).lookingAt())) {
      throw new InputException(
          statement.location()
              + ": a plan file executes only SET, DDL and STATISTICS. To plan this statement,"
              + " put fires, declines, skips or estimate on the line before it");
    }
    return List.of(statement);
  }

  private static List<Statement> statistics(Statement statement, String table, String facts) {
    List<Statement> updates = new ArrayList<>();
    String[] lines = facts.split("\n", -1);
    for (int i = 0; i < lines.length; i++) {
      if (lines[i].isBlank()) {
        continue;
      }
      int line = statement.line() + i;
      String location = statement.source() + ":" + line;
      List<String> words =
          List.of(lines[i].strip().replaceAll("\\s*=\\s*", "=").split("[,\\s]+", 0));
      String update =
          i == 0
              ? properties(words, OF_TABLE, location)
              : "FOR COLUMN %s %s"
                  .formatted(
                      words.get(0),
                      properties(words.subList(1, words.size()), OF_COLUMN, location));
      String sql = "ALTER TABLE %s UPDATE STATISTICS %s".formatted(table, update);
      updates.add(new Statement(sql, statement.source(), line, List.of()));
    }
    return updates;
  }

  private static String properties(List<String> facts, Map<String, String> keys, String location) {
    StringJoiner properties = new StringJoiner(", ", "SET (", ")");
    for (String fact : facts.isEmpty() ? List.of("") : facts) {
      String[] parts = fact.split("=", 2);
      String key = keys.get(parts[0].toLowerCase(Locale.ROOT));
      if (key == null || parts.length < 2 || !parts[1].matches("-?\\d[\\d_.:Ee-]*")) {
        throw new InputException(
            "%s: cannot read '%s'; write NAME=NUMBER, where NAME is one of %s"
                .formatted(location, fact, keys.keySet().stream().sorted().toList()));
      }
      properties.add("'%s' = '%s'".formatted(key, parts[1].replace("_", "")));
    }
    return properties.toString();
  }
}
