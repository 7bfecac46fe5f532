package io.propolis.cli.conformance;

import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.FunctionInfo;

/** Runs each aggregate and window function that Hive vectorizes, over each type, in both modes. */
final class AggregateCheck {
  private static final String GROUPED = "SELECT g, %s FROM pairs GROUP BY g";
  private static final String WINDOWED = "SELECT id, %s FROM pairs";

  private static final List<String> FRAMES =
      List.of(
          "",
          "ORDER BY o",
          "ORDER BY tied",
          "ORDER BY o ROWS UNBOUNDED PRECEDING",
          "ORDER BY o ROWS 1 PRECEDING",
          "ORDER BY o ROWS BETWEEN 1 PRECEDING AND 1 FOLLOWING",
          "ORDER BY o ROWS BETWEEN 1 PRECEDING AND UNBOUNDED FOLLOWING",
          "ORDER BY o ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING",
          "ORDER BY o RANGE 1 PRECEDING",
          "ORDER BY o RANGE CURRENT ROW");

  private final Queries queries;

  AggregateCheck(Queries queries) {
    this.queries = queries;
  }

  private static List<String> forms() {
    List<String> forms = new ArrayList<>(List.of("count(DISTINCT %s)", "lag(%s, 2)"));
    Calls.names(FunctionInfo::isGenericUDAF).stream()
        // These give sketches, for Hive's own use.
        .filter(name -> !name.matches("compute_.*|bloom_filter"))
        .forEach(name -> forms.add(name + "(%s)"));
    forms.addAll(List.of("lag(%s)", "lead(%s)"));
    return forms.stream().distinct().toList();
  }

  private boolean isVectorized(String template, String call) {
    return queries.isVectorized(template.replace("%s", call));
  }

  /** The calls of one function that Hive vectorizes. One that it does not for DOUBLE has none. */
  private List<Item> calls(String form, String template, String suffix) {
    if (!isVectorized(template, form.formatted(EdgeType.DOUBLE.column()) + suffix)) {
      return List.of();
    }
    return EdgeType.storable().stream()
        .map(type -> new Item(form.formatted("_"), type.sql(), sql(form, type)))
        .filter(item -> isVectorized(template, item.sql() + suffix))
        .toList();
  }

  /**
   * The variance of an infinite value is Infinity if that row comes first, and NaN otherwise, in
   * either mode. A shuffle keeps no order, so both are compared as NaN.
   */
  private static String sql(String form, EdgeType type) {
    String call = form.formatted(type.column());
    return form.matches("(var|std).*") ? "%1$s + 0 * %1$s".formatted(call) : call;
  }

  void checkAggregates() {
    List<Item> items = new ArrayList<>();
    forms().stream()
        .filter(form -> !form.contains("DISTINCT"))
        .forEach(form -> items.addAll(calls(form, GROUPED, "")));
    Way inReducer = Way.VECTORIZED.with("vectorized in the reducer", "hive.map.aggr", "false");
    queries.compare(items, Queries.columns(GROUPED), Way.ROW_MODE, Way.VECTORIZED, inReducer);
    // Without keys Hive has other loops: for mixed, NULL, repeating and no values.
    for (String rows : List.of("g >= 100 AND g < 200", "g = -1", "g = -2", "g = -3")) {
      Queries.Form total = Queries.columns("SELECT 'all', %s FROM pairs WHERE " + rows);
      queries.compare(items, total, Way.ROW_MODE, Way.VECTORIZED);
    }
  }

  void checkWindows() {
    String probe = " OVER (PARTITION BY g ORDER BY o)";
    List<List<Item>> functions = new ArrayList<>();
    forms().forEach(form -> functions.add(calls(form, WINDOWED, probe)));
    functions.removeIf(List::isEmpty);
    for (String frame : FRAMES) {
      String over = " OVER (PARTITION BY g " + frame + ")";
      List<Item> items = new ArrayList<>();
      for (List<Item> calls : functions) {
        if (isVectorized(WINDOWED, calls.get(calls.size() / 2).sql() + over)) {
          calls.forEach(
              it ->
                  items.add(
                      new Item(
                          it.subject() + " OVER (" + frame + ")", it.types(), it.sql() + over)));
        }
      }
      queries.compare(items, Queries.columns(WINDOWED), Way.ROW_MODE, Way.VECTORIZED);
    }
  }
}
