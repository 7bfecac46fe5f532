package io.propolis.sandbox.plan;

import io.propolis.sandbox.hive.HiveSession;
import io.propolis.sandbox.io.InputException;
import io.propolis.sandbox.script.Sql;
import io.propolis.sandbox.script.Statement;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Runs a statement outside the cases, which must start no job. Beside settings and DDL there is
 * {@code STATISTICS}, with a line for each column:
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
          "trues", "numTrues",
          "falses", "numFalses");

  private Setup() {}

  static void run(Statement statement, HiveSession session) {
    String sql = statement.sql();
    Matcher statistics = STATISTICS.matcher(sql);
    if (statistics.lookingAt()) {
      declare(statement, statistics, session);
    } else if (DDL.matcher(sql).lookingAt()
        && (!Sql.hasQuery(sql) || VIEW.matcher(sql).lookingAt())) {
      statement.execute(session);
    } else {
      throw new InputException(
          statement.location()
              + ": a plan file executes only SET, DDL and STATISTICS. To plan this statement,"
              + " put fires, declines, skips or estimate on the line before it");
    }
  }

  private static void declare(Statement statement, Matcher head, HiveSession session) {
    List<String> columns = at(statement, 0, "DESCRIBE " + head.group(1)).execute(session).lines();
    String update =
        "ALTER TABLE %s%s UPDATE STATISTICS "
            .formatted(head.group(1), Objects.toString(head.group(2), ""));
    String[] lines = statement.sql().substring(head.end()).split("\n", -1);
    for (int i = 0; i < lines.length; i++) {
      if (!lines[i].isBlank()) {
        String location = at(statement, i, "").location();
        List<String> words =
            List.of(lines[i].strip().replaceAll("\\s*=\\s*", "=").split("[,\\s]+", 0));
        String clause =
            i == 0 ? set(facts(words, OF_TABLE, location)) : ofColumn(words, columns, location);
        at(statement, i, update + clause).execute(session);
      }
    }
  }

  /** The metastore accepts incomplete statistics of a column, and then fails to read them. */
  private static String ofColumn(List<String> words, List<String> columns, String location) {
    String name = words.get(0);
    String type =
        columns.stream()
            .map(line -> line.split("\\s+", -1))
            .filter(column -> column[0].equalsIgnoreCase(name.replace("`", "")))
            .map(column -> column[1].replaceFirst("\\W.*", ""))
            .findFirst()
            .orElseThrow(() -> new InputException(location + ": there is no column " + name));
    Map<String, String> facts = facts(words.subList(1, words.size()), OF_COLUMN, location);
    List<String> needed =
        switch (type) {
          case "string", "varchar", "char" -> List.of("distinct", "length");
          case "binary" -> List.of("length");
          case "boolean" -> List.of("trues", "falses");
          default -> List.of("distinct");
        };
    if (!needed.stream().map(OF_COLUMN::get).allMatch(facts::containsKey)) {
      throw new InputException(
          "%s: a column of type %s needs %s"
              .formatted(location, type, String.join(" and ", needed)));
    }
    facts.putIfAbsent("numNulls", "0");
    Optional.ofNullable(facts.get("avgColLen"))
        .ifPresent(length -> facts.putIfAbsent("maxColLen", length.replaceFirst("\\..*", "")));
    return "FOR COLUMN " + name + " " + set(facts);
  }

  private static Map<String, String> facts(
      List<String> words, Map<String, String> keys, String location) {
    Map<String, String> facts = new TreeMap<>();
    for (String word : words) {
      String[] parts = word.split("=", 2);
      String key = keys.get(parts[0].toLowerCase(Locale.ROOT));
      if (key == null || parts.length < 2 || !parts[1].matches("-?\\d[\\d_.Ee-]*")) {
        throw new InputException(
            "%s: cannot read '%s'; write NAME=NUMBER, where NAME is one of %s"
                .formatted(location, word, new TreeSet<>(keys.keySet())));
      }
      facts.put(key, parts[1].replace("_", ""));
    }
    return facts;
  }

  private static String set(Map<String, String> facts) {
    return facts.entrySet().stream()
        .map(fact -> "'%s' = '%s'".formatted(fact.getKey(), fact.getValue()))
        .collect(Collectors.joining(", ", "SET (", ")"));
  }

  private static Statement at(Statement statement, int offset, String sql) {
    return new Statement(sql, statement.source(), statement.line() + offset, List.of());
  }
}
