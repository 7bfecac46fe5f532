package io.propolis.cli.conformance;

import java.util.List;
import java.util.Map;

/** Joins, groups and sorts by a key of each type, with each of Hive's operators for that. */
final class KeyCheck {
  private static final String MAP_JOIN = "hive.vectorized.execution.mapjoin.native.";
  private static final Way MERGE_JOIN =
      Way.ROW_MODE.with("in a merge join", "hive.auto.convert.join", "false");
  private static final Way VECTORIZED_JOIN = Way.VECTORIZED.with("in a vectorized map join");

  private static final List<Way> OTHER_JOINS =
      List.of(
          VECTORIZED_JOIN,
          Way.ROW_MODE.with("in a map join in row mode"),
          Way.VECTORIZED.with(
              "with the fast hash table", MAP_JOIN + "fast.hashtable.enabled", "true"),
          Way.VECTORIZED.with("in a map join that is not native", MAP_JOIN + "enabled", "false"),
          Way.VECTORIZED.with(
              "in a partitioned hash join",
              "hive.optimize.dynamic.partition.hashjoin",
              "true",
              "hive.auto.convert.join.hashtable.max.entries",
              "1"));

  private static final String PAIRS = "SELECT a.i, b.i j FROM vals a ";

  private final Queries queries;

  KeyCheck(Queries queries) {
    this.queries = queries;
  }

  private static List<Item> items(String subject, String sql, boolean withNested) {
    return EdgeType.storable().stream()
        .filter(type -> type != EdgeType.MAP && (withNested || !type.isNested()))
        .map(type -> new Item(subject, type.sql(), sql.replace("%s", type.column())))
        .toList();
  }

  void checkJoins() {
    queries.compare(
        items("JOIN ON _ = _", PAIRS + "JOIN vals b ON a.%s = b.%s", true),
        Queries.branches(),
        MERGE_JOIN,
        OTHER_JOINS.toArray(Way[]::new));
    List.of(
            Map.entry("JOIN ON _ <=> _", PAIRS + "JOIN vals b ON a.%s <=> b.%s"),
            Map.entry(
                "LEFT JOIN on two keys",
                PAIRS + "LEFT JOIN vals b ON a.%s = b.%s AND a.zero = b.zero"),
            Map.entry("LEFT JOIN", PAIRS + "LEFT JOIN vals b ON a.%s = b.%s AND b.i < 3"),
            Map.entry(
                "LEFT SEMI JOIN",
                "SELECT i FROM vals a WHERE %s IN (SELECT %s FROM vals WHERE i < 3)"),
            Map.entry(
                "anti join",
                "SELECT i FROM vals a WHERE NOT EXISTS (SELECT 1 FROM vals b WHERE b.i < 3 AND a.%s = b.%s)"))
        .forEach(
            join ->
                queries.compare(
                    items(join.getKey(), join.getValue(), false),
                    Queries.branches(),
                    MERGE_JOIN,
                    VECTORIZED_JOIN));
  }

  void checkGroups() {
    List.of(
            Map.entry("GROUP BY _", "SELECT min(i), count(*) n FROM vals GROUP BY %s"),
            Map.entry("GROUP BY _, _", "SELECT min(i), count(*) n FROM vals GROUP BY %s, zero"),
            Map.entry(
                "ORDER BY _ LIMIT", "SELECT i FROM vals ORDER BY %s DESC NULLS LAST, i LIMIT 9"),
            Map.entry("PARTITION BY _", "SELECT i, sum(i) OVER (PARTITION BY %s) n FROM vals"),
            Map.entry(
                "rank() OVER (ORDER BY _)", "SELECT i, rank() OVER (ORDER BY %s) n FROM vals"))
        .forEach(
            use ->
                queries.compare(
                    items(use.getKey(), use.getValue(), false),
                    Queries.branches(),
                    Way.ROW_MODE,
                    Way.VECTORIZED));
  }
}
