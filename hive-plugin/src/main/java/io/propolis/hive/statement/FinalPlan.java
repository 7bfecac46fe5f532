package io.propolis.hive.statement;

import io.propolis.api.Plans;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.ql.ddl.table.create.CreateTableDesc;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.parse.CalcitePlanner;
import org.apache.hadoop.hive.ql.parse.ColumnAccessInfo;

/**
 * Holds a changed plan to what stock Hive does around its rows: the folders that it writes, the
 * columns of its results, and the rights that it asks for. Where a rewritten plan cannot be held to
 * those, the rewrites are withdrawn.
 */
final class FinalPlan {
  private final CalcitePlanner planner;
  private final Statement statement;
  private final RelNode first;
  private final boolean rewritten;

  /** Stock Hive's results, if they had to be asked for. */
  private List<FieldSchema> stockResults = Collections.emptyList();

  /** Settled before the translation, during which the planner points to inner query blocks. */
  private boolean named;

  /** Takes the plan as it was written, and whether a rewrite is among what changed it. */
  FinalPlan(CalcitePlanner planner, Statement statement, RelNode first, boolean rewritten) {
    this.planner = planner;
    this.statement = statement;
    this.first = first;
    this.rewritten = rewritten;
  }

  /** Returns whether a planner's rows go to a table or folder that outlasts the statement. */
  static boolean writes(CalcitePlanner planner) {
    return !isTemporary(planner)
        && (!planner.getQB().getIsQuery()
            || planner.getQB().isCTAS()
            || planner.getQueryProperties().hasMultiDestQuery());
  }

  /** Tells the planner of a materialized WITH clause. */
  private static boolean isTemporary(CalcitePlanner planner) {
    CreateTableDesc table = planner.getQB().getTableDesc();
    return table != null && table.isMaterialization();
  }

  /** Returns the plan that Hive is to translate. */
  RelNode prepare(RelNode plan) {
    nameResults();
    int branches = rewritten && writes(planner) ? UnionBarrier.branchesAtSink(plan) : 0;
    if (branches == 0) {
      return plan;
    }
    int written = UnionBarrier.branchesAtSink(first);
    boolean hasFolders =
        Plans.nodes(first).stream().anyMatch(Union.class::isInstance)
            && statement.stock().filter(stock -> stock.writesUnionFolders).isPresent();
    if (!hasFolders) {
      return UnionBarrier.insert(plan);
    }
    return branches <= written ? plan : UnionBarrier.insertBeyond(plan, written);
  }

  private boolean showsResults() {
    return planner.getQB().isCTAS() ? !isTemporary(planner) : !writes(planner);
  }

  private void nameResults() {
    List<FieldSchema> results = planner.getResultSchema();
    named = showsResults();
    // A table keeps its types too, which is worth asking for in any case.
    if (named
        && (planner.getQB().isCTAS()
            || ResultColumns.mayBeRenamed(results, first, statement.conf()))) {
      StockAnalysis stock = statement.stock().orElse(null);
      named = stock == null || ResultColumns.name(results, stock);
      stockResults = stock == null ? stockResults : stock.results;
    }
  }

  /** Returns whether the results have their final names, which Hive must not improve on. */
  boolean hasNamedResults() {
    return named;
  }

  /** Hive has turned the plan into operators, which end in a sink. */
  void translated(Operator<?> sink) {
    if (rewritten && !ResultColumns.haveTypes(sink, stockResults)) {
      throw new Withdrawal("a result would have another type than on stock Hive");
    }
  }

  /**
   * Completes the columns that Hive will authorize. It notes those of the outer query before any
   * rule runs, but learns those of a subquery only from the scans of the final plan.
   *
   * @param noted the columns without those of the scans
   * @param access the columns with them
   */
  void authorize(Map<String, List<String>> noted, ColumnAccessInfo access) {
    Map<String, List<String>> read = access.getTableToColumnAccessMap();
    if (isTemporary(planner) || (!hasSubquery() && includes(noted, read))) {
      return;
    }
    Map<String, List<String>> stock =
        statement.stock().map(it -> it.accessedColumns).orElse(Collections.emptyMap());
    if (rewritten && !includes(stock, read)) {
      throw new Withdrawal("it would need a right that stock Hive does not ask for");
    }
    stock.forEach((table, columns) -> columns.forEach(column -> access.add(table, column)));
  }

  private boolean hasSubquery() {
    return Plans.nodes(first).stream()
        .flatMap(rel -> Plans.expressions(rel).stream())
        .flatMap(expression -> Plans.parts(expression).stream())
        .anyMatch(RexSubQuery.class::isInstance);
  }

  private static boolean includes(Map<String, List<String>> all, Map<String, List<String>> some) {
    return some.entrySet().stream()
        .allMatch(
            table ->
                all.getOrDefault(table.getKey(), Collections.emptyList())
                    .containsAll(table.getValue()));
  }
}
