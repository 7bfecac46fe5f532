package io.propolis.cli.fuzz.judge;

import io.propolis.cli.fuzz.form.Form;
import io.propolis.cli.fuzz.form.Steps;
import io.propolis.cli.fuzz.sql.Expr.Call;
import io.propolis.cli.fuzz.sql.Expr.Ref;
import io.propolis.cli.fuzz.sql.Grouping;
import io.propolis.cli.fuzz.sql.Query;
import io.propolis.cli.fuzz.sql.Source.Scan;
import io.propolis.cli.fuzz.sql.Table;
import io.propolis.rules.graph.WovenRewrites;
import io.propolis.sandbox.hive.EmbeddedHive;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * All that decides a statement's result: its query and form, its tables, Hive's settings, and the
 * rules that are on. With no rule on, it runs on stock Hive.
 */
public record Trial(
    Query query, Form form, List<Table> tables, Set<Setting> changed, List<String> rules) {
  /** Keeps only the tables that the query reads. */
  public Trial {
    List<String> read = query.tableNames();
    tables = tables.stream().filter(table -> read.contains(table.name())).toList();
  }

  public Trial withQuery(Query value) {
    return new Trial(value, form, tables, changed, rules);
  }

  public Trial withForm(Form value) {
    return new Trial(query, value, tables, changed, rules);
  }

  /** Replaces the table of the same name. */
  public Trial withTable(Table value) {
    List<Table> replaced =
        tables.stream().map(table -> table.name().equals(value.name()) ? value : table).toList();
    return new Trial(query, form, replaced, changed, rules);
  }

  public Trial withChanged(Set<Setting> value) {
    return new Trial(query, form, tables, value, rules);
  }

  public Trial withRules(List<String> value) {
    return new Trial(query, form, tables, changed, value);
  }

  public Trial onStockHive() {
    return withRules(List.of());
  }

  Trial with(Setting... settings) {
    Set<Setting> all = new HashSet<>(changed);
    all.addAll(List.of(settings));
    return withChanged(all);
  }

  /** Switches off what Hive does to a plan after its cost-based optimizer, and has one reducer. */
  Trial onPlainRuntime() {
    Set<Setting> rest = new HashSet<>(changed);
    rest.remove(Setting.SEVERAL_REDUCERS);
    return withChanged(rest)
        .with(Setting.NO_VECTORIZATION, Setting.NO_MAP_JOINS, Setting.NO_SHARED_WORK);
  }

  /** Returns the statements, apart from those for the tables. */
  public Steps steps(int run) {
    return form.steps(query, run).withViews(query.views());
  }

  /** Returns the settings for the setup, the probes and the cleanup. */
  public Map<String, String> stockSettings() {
    return stockSettings(
        form.isTransactional()
            || tables.stream().anyMatch(table -> table.storage().isTransactional()));
  }

  static Map<String, String> stockSettings(boolean transactional) {
    Map<String, String> settings =
        new TreeMap<>(transactional ? EmbeddedHive.TRANSACTIONAL : Map.of());
    settings.put("propolis.mode", "off");
    return settings;
  }

  /** Returns the settings for the statement under test. */
  public Map<String, String> settings() {
    Map<String, String> settings = stockSettings();
    Trial effective = hasFalseKey() ? with(Setting.NO_CONSTRAINTS) : this;
    effective.changed.forEach(setting -> settings.put(setting.key(), setting.value()));
    if (!rules.isEmpty()) {
      settings.put("propolis.mode", "on");
      settings.put("propolis.force", "true");
      settings.put("propolis.strict", "true");
      settings.put("propolis.rules.disabled", "all");
      settings.put("propolis.rules.enabled", String.join(",", enabled()));
    }
    return settings;
  }

  /** Tells whether DuckDB must give the same rows as a correct Hive. */
  public boolean isPortable() {
    return query.descendants(Call.class).allMatch(call -> call.operator().portable())
        && query.descendants(Grouping.class).allMatch(Grouping::isPortable)
        && !readsExtremeValues();
  }

  boolean hasFalseKey() {
    return tables.stream().anyMatch(table -> table.traits().contains(Table.Trait.FALSE_KEY));
  }

  public boolean readsExtremeValues() {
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

  private List<String> enabled() {
    Stream<String> woven =
        WovenRewrites.ALL.stream()
            .map(Class::getSimpleName)
            .filter(unused -> changed.contains(Setting.FALSE_ESTIMATES));
    return Stream.concat(rules.stream(), woven).toList();
  }
}
