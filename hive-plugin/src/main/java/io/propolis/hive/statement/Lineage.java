package io.propolis.hive.statement;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.commons.lang3.tuple.Pair;
import org.apache.hadoop.hive.ql.exec.ColumnInfo;
import org.apache.hadoop.hive.ql.exec.FileSinkOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.SelectOperator;
import org.apache.hadoop.hive.ql.hooks.LineageInfo.Dependency;
import org.apache.hadoop.hive.ql.metadata.Table;
import org.apache.hadoop.hive.ql.optimizer.lineage.LineageCtx.Index;
import org.apache.hadoop.hive.ql.parse.ParseContext;

/**
 * The column lineage that Hive has derived from one plan's operators, for Atlas and {@code
 * LineageLogger}. It follows the plan and not the statement: a rule that packs a row into one
 * aggregate would make each result depend on all packed columns. So a changed plan takes stock
 * Hive's.
 */
final class Lineage {
  private final Index index;

  /** In the order of the INSERT clauses. Hive's move task gives hooks the lineage of these. */
  private final List<Operator<?>> sinks;

  /** For each column of each sink, where it comes from. */
  private final List<List<Dependency>> sources = new ArrayList<>();

  /** {@code LineageLogger} starts from the last select operator before each sink. */
  private final Map<String, Pair<SelectOperator, Table>> selects;

  Lineage(ParseContext plan) {
    index = plan.getQueryState().getLineageState().getIndex();
    selects = new LinkedHashMap<>(index.getFinalSelectOps());
    sinks =
        plan.getAllOps().stream()
            .filter(FileSinkOperator.class::isInstance)
            .distinct()
            .<Operator<?>>map(FileSinkOperator.class::cast)
            .sorted(Comparator.comparing(sink -> Integer.valueOf(sink.getIdentifier())))
            .collect(Collectors.toList());
    for (Operator<?> sink : sinks) {
      List<Dependency> columns = new ArrayList<>();
      columnsOf(sink).forEach(column -> columns.add(index.getDependency(sink, column)));
      sources.add(columns);
    }
  }

  private static List<ColumnInfo> columnsOf(Operator<?> sink) {
    return sink.getSchema() == null ? Collections.emptyList() : sink.getSchema().getSignature();
  }

  /** Returns false if {@code hive.lineage.statement.filter} leaves this statement out. */
  boolean isKnown() {
    return !selects.isEmpty() || sinks.stream().anyMatch(it -> index.getDependencies(it) != null);
  }

  /** Puts the lineage of another plan for the same statement in the place of this one. */
  void replaceWith(Lineage other) {
    for (int sink = 0; sink < Math.min(sinks.size(), other.sinks.size()); sink++) {
      List<ColumnInfo> columns = columnsOf(sinks.get(sink));
      List<Dependency> origins = other.sources.get(sink);
      for (int i = 0; i < Math.min(columns.size(), origins.size()); i++) {
        index.putDependency(sinks.get(sink), columns.get(i), origins.get(i));
      }
    }
    index.getFinalSelectOps().clear();
    index.getFinalSelectOps().putAll(other.selects);
    for (Pair<SelectOperator, Table> last : other.selects.values()) {
      SelectOperator select = last.getLeft();
      Optional.ofNullable(other.index.getDependencies(select))
          .ifPresent(
              all -> all.forEach((column, from) -> index.putDependency(select, column, from)));
      Optional.ofNullable(other.index.getPredicates(select))
          .ifPresent(all -> all.forEach(condition -> index.addPredicate(select, condition)));
    }
  }
}
