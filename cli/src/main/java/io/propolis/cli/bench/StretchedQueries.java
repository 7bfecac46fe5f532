package io.propolis.cli.bench;

import static java.util.stream.Collectors.joining;

import io.propolis.sandbox.script.Script;
import io.propolis.sandbox.script.Statement;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Queries on the TPC-DS tables at any multiple of the usual width and depth. Their tables {@code a}
 * and {@code b} have the columns {@code id}, {@code k} and {@code v}.
 */
public final class StretchedQueries {
  static final String GROUP = "stretched";

  private static final String OF_RULES = "triggers.sql";

  private static final String SALES =
      "SELECT ss_item_sk id, ss_store_sk k, ss_quantity v FROM store_sales";
  private static final String ITEMS = "SELECT i_item_sk id, i_class_id k, i_manager_id v FROM item";

  /** Without these repairs Hive does not compile their queries, so there is no time to compare. */
  private static final List<String> STOCK_FAILS =
      List.of(
          "RepairNestedSubquery",
          "RepairSelfJoinAlias",
          "RepairTwinGroupingKeys",
          "RepairUnionOfTableFunctions");

  private StretchedQueries() {}

  /** The group of the benchmark. */
  static List<Workload> all() {
    return Stream.concat(ofRules(100).stream(), chains(100).stream())
        .filter(workload -> !STOCK_FAILS.contains(workload.name()))
        .toList();
  }

  /**
   * Returns a query for each rule, under the rule's name. Its table {@code a} is a stack of so many
   * subqueries, over so many conditions and under a sum of so many columns.
   */
  public static List<Workload> ofRules(int times) {
    return triggers(OF_RULES, wideAndDeep(times));
  }

  /** Returns the same for the entries that are woven into Hive. Their setup changes settings. */
  public static List<Workload> ofWovenEntries(int times) {
    return triggers("woven.sql", wideAndDeep(times));
  }

  /** Stretches another query over {@code a} and {@code b} in the same way. */
  public static Workload of(String name, List<Statement> setup, String query, int times) {
    return workload(name, setup, wideAndDeep(times), query);
  }

  private static String wideAndDeep(int times) {
    String filtered =
        SALES + " WHERE " + repeat(times, "ss_net_paid <> ss_net_profit + %d"::formatted, " AND ");
    String deep = nest(times, filtered, i -> "SELECT id, k, v + 1 v FROM (%s) t");
    return "SELECT id, k, v + %s v FROM (SELECT id, k, v, %s FROM (%s) t) t"
        .formatted(
            repeat(times, i -> "c" + i, " + "),
            repeat(times, i -> "id * %d c%d".formatted(i + 2, i), ", "),
            deep);
  }

  /** Returns the same queries over so many subqueries that each read their {@code v} twice. */
  public static List<Workload> overDoublings(int levels) {
    return triggers(OF_RULES, nest(levels, SALES, i -> "SELECT id, k, v + v v FROM (%s) t"));
  }

  private static List<Workload> triggers(String file, String a) {
    List<Workload> workloads = new ArrayList<>();
    List<Statement> setup = new ArrayList<>();
    String name = "";
    for (Statement statement : read(file).statements()) {
      for (String comment : statement.comments()) {
        name = comment;
      }
      if (statement.isQuery() || statement.sql().startsWith("FROM")) {
        workloads.add(workload(name, List.copyOf(setup), a, statement.sql()));
        setup.clear();
      } else {
        setup.add(statement);
      }
    }
    return workloads;
  }

  private static Script read(String file) {
    try (InputStream in =
        Objects.requireNonNull(StretchedQueries.class.getResourceAsStream(file))) {
      return Script.parse(file, new String(in.readAllBytes(), StandardCharsets.UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns queries that repeat what one analysis recurses on. */
  public static List<Workload> chains(int times) {
    int terms = times * 12 / 5;
    // Stock Hive needs many seconds for a hundred joins.
    int joins = Math.max(1, times * 3 / 10);
    return List.of(
        chain(
            "additions",
            "SELECT id FROM a WHERE v%s > 5"
                .formatted(repeat(terms, i -> (i % 2 == 0 ? " + " : " - ") + (i + 1), ""))),
        chain(
            "conditional_sums",
            "SELECT %s FROM a"
                .formatted(repeat(terms, "sum(CASE WHEN k = %d THEN v END)"::formatted, ", "))),
        chain(
            "sum_of_cases",
            "SELECT sum(%s) FROM a"
                .formatted(repeat(times, "CASE WHEN k > %d THEN v END"::formatted, " + "))),
        chain(
            "nested_cases",
            "SELECT a.id FROM a JOIN b ON a.id = b.id WHERE %s = 1"
                .formatted(nest(joins, "a.v", i -> "if(b.k = " + i + ", a.k, %s + b.v)"))),
        chain(
            "outer_joins",
            "SELECT a.id FROM a %s WHERE a.v = 0 AND b0.v = 2 OR %s"
                .formatted(
                    repeat(joins, "LEFT JOIN b b%1$d ON a.id = b%1$d.id"::formatted, " "),
                    repeat(
                        joins, "(a.k = %1$d OR a.v = %1$d AND b%1$d.v = 1)"::formatted, " AND "))),
        chain(
            "scalar_subqueries",
            "SELECT k, sum(v) FROM a WHERE %s GROUP BY ROLLUP (k)"
                .formatted(
                    repeat(
                        joins, "v > (SELECT min(v) FROM b WHERE id <> %d)"::formatted, " AND "))),
        chain(
            "unique_dimensions",
            "SELECT %1$s, sum(a.v) FROM a %2$s GROUP BY %1$s GROUPING SETS ((%1$s), ())"
                .formatted(
                    repeat(joins, "b%1$d.m"::formatted, ", "),
                    repeat(
                        joins,
                        ("LEFT JOIN (SELECT k, max(v + %1$d) m FROM b GROUP BY k) b%1$d"
                                + " ON a.k + %1$d = b%1$d.k")
                            ::formatted,
                        " "))),
        chain(
            "semi_joins",
            "SELECT * FROM (SELECT k, sum(v) s FROM a GROUP BY k) g WHERE "
                + repeat(joins, "k IN (SELECT k FROM b WHERE id > %d)"::formatted, " AND ")),
        chain(
            "joins_of_unions",
            "SELECT * FROM (%s) t WHERE k IN (SELECT k FROM b WHERE id = 1)"
                .formatted(
                    nest(
                        joins / 2,
                        "SELECT k, max(v) v FROM a GROUP BY k",
                        i ->
                            "SELECT t.k, b.v FROM (%s UNION ALL SELECT k, v FROM b) t"
                                + " JOIN b ON t.k = b.id"))),
        chain(
            "aggregates",
            "SELECT * FROM (%s) t WHERE k IN (SELECT k FROM b WHERE id = 1)"
                .formatted(
                    nest(
                        joins,
                        "SELECT * FROM a",
                        i -> "SELECT k, v id, sum(id) v FROM (%s) t GROUP BY k, v"))),
        chain(
            "union_branches",
            "SELECT * FROM (%s) t WHERE k IN (SELECT k FROM b WHERE id = 1)"
                .formatted(
                    repeat(
                        joins,
                        "SELECT k, sum(v) s FROM a WHERE id > %d GROUP BY k"::formatted,
                        " UNION ALL "))));
  }

  private static Workload chain(String name, String sql) {
    return workload(name, List.of(), SALES, sql);
  }

  private static Workload workload(String name, List<Statement> setup, String a, String sql) {
    return new Workload(
        name, GROUP, setup, "WITH a AS (%s), b AS (%s) %s".formatted(a, ITEMS, sql), null);
  }

  /** Wraps a core so many times, each time in a pattern that has one {@code %s}. */
  public static String nest(int times, String core, IntFunction<String> wrapper) {
    String nested = core;
    for (int i = 0; i < times; i++) {
      nested = wrapper.apply(i).replace("%s", nested);
    }
    return nested;
  }

  /** Joins so many numbered parts. */
  public static String repeat(int count, IntFunction<String> part, String separator) {
    return IntStream.range(0, count).mapToObj(part).collect(joining(separator));
  }
}
