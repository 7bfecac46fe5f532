package io.propolis.sandbox.fuzz.judge;

import io.propolis.sandbox.fuzz.sql.Expr.Call;
import io.propolis.sandbox.fuzz.sql.Expr.Ref;
import io.propolis.sandbox.fuzz.sql.Grouping;
import io.propolis.sandbox.fuzz.sql.Query;
import io.propolis.sandbox.fuzz.sql.Source.Scan;
import io.propolis.sandbox.fuzz.sql.Table;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * All that decides a query's result: its tables, the features of Hive that are off, and the rules
 * that are on. With no rule on, it runs on stock Hive.
 */
public record Trial(Query query, List<Table> tables, Set<Feature> off, List<String> rules) {
  /** Keeps only the tables that the query reads. */
  public Trial {
    List<String> read = query.tableNames();
    tables = tables.stream().filter(table -> read.contains(table.name())).toList();
  }

  public Trial withQuery(Query value) {
    return new Trial(value, tables, off, rules);
  }

  /** Replaces the table of the same name. */
  public Trial withTable(Table value) {
    List<Table> replaced =
        tables.stream().map(table -> table.name().equals(value.name()) ? value : table).toList();
    return new Trial(query, replaced, off, rules);
  }

  public Trial withOff(Set<Feature> value) {
    return new Trial(query, tables, value, rules);
  }

  public Trial withRules(List<String> value) {
    return new Trial(query, tables, off, value);
  }

  public Trial onStockHive() {
    return withRules(List.of());
  }

  Trial without(Feature... features) {
    Set<Feature> all = new HashSet<>(off);
    all.addAll(List.of(features));
    return withOff(all);
  }

  /** Switches off what Hive does to a plan after its cost-based optimizer. */
  Trial onPlainRuntime() {
    return without(Feature.VECTORIZATION, Feature.MAP_JOINS, Feature.SHARED_WORK);
  }

  /** Returns the session settings, complete enough to follow those of any other trial. */
  public Map<String, String> settings() {
    Map<String, String> settings = new LinkedHashMap<>();
    for (Feature feature : Feature.values()) {
      settings.put(feature.key(), Boolean.toString(!off.contains(feature)));
    }
    settings.put("propolis.mode", rules.isEmpty() ? "off" : "on");
    if (!rules.isEmpty()) {
      settings.put("propolis.force", "true");
      settings.put("propolis.strict", "true");
      settings.put("propolis.rules.disabled", "all");
      settings.put("propolis.rules.enabled", String.join(",", rules));
    }
    return settings;
  }

  /** Tells whether DuckDB must give the same rows as a correct Hive. */
  public boolean isPortable() {
    return query.descendants(Call.class).allMatch(call -> call.operator().portable())
        && query.descendants(Grouping.class).allMatch(Grouping::isPortable)
        && !readsExtremeValues();
  }

  boolean readsExtremeValues() {
    List<Ref> read = query.descendants(Ref.class).toList();
    return query.descendants(Scan.class).flatMap(this::unportableColumns).anyMatch(read::contains);
  }

  private Stream<Ref> unportableColumns(Scan scan) {
    return tables.stream()
        .filter(table -> table.name().equals(scan.table()))
        .flatMap(table -> table.columns().stream())
        .filter(column -> !column.portable())
        .map(column -> new Ref(scan.alias(), column.name(), column.type()));
  }
}
