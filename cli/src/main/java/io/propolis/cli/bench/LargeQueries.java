package io.propolis.cli.bench;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Queries of the size that tools generate, on which a planner's inference can run away. */
final class LargeQueries {
  static final String GROUP = "large";

  private static final int BRANCHES = 2_000;
  private static final int VALUES = 10_000;
  private static final int TABLES = 40;

  private LargeQueries() {}

  static List<Workload> all() {
    return List.of(
        workload("long_or", longOr()),
        workload("long_in", longIn()),
        workload("wide_join", wideJoin()));
  }

  private static Workload workload(String name, String sql) {
    return new Workload(name, GROUP, List.of(), sql, null);
  }

  private static String longOr() {
    return "select count(*) from web_sales join item on ws_item_sk = i_item_sk where "
        + balancedOr(0, BRANCHES);
  }

  /** Nested in halves, which keeps the parser's stack shallow. */
  private static String balancedOr(int from, int to) {
    int middle = (from + to) / 2;
    return to - from == 1
        ? "(i_brand_id = %d and ws_quantity < i_manufact_id + %d)".formatted(from, from % 100)
        : "(%s or %s)".formatted(balancedOr(from, middle), balancedOr(middle, to));
  }

  private static String longIn() {
    return ("select count(*) from web_sales join item on ws_item_sk = i_item_sk"
            + " and ws_quantity > i_brand_id where cast(i_brand_id as bigint) in (%s)")
        .formatted(repeat(VALUES, i -> String.valueOf(3 * i), ", "));
  }

  /** A chain of joins, in which each link gives the rules an inequality and an OR. */
  private static String wideJoin() {
    String link =
        " join item t%2$d on t%2$d.i_item_sk = t%1$d.i_brand_id"
            + " and t%2$d.i_class_id >= t%1$d.i_class_id"
            + " and (t%2$d.i_manager_id = 1 and t%1$d.i_manufact_id < t%2$d.i_manufact_id"
            + " or t%2$d.i_manager_id = 2)";
    return "select count(*) from item t0%s where t0.i_class_id > 10"
        .formatted(repeat(TABLES - 1, i -> link.formatted(i, i + 1), ""));
  }

  private static String repeat(int count, IntFunction<String> part, String separator) {
    return IntStream.range(0, count).mapToObj(part).collect(joining(separator));
  }
}
