package io.propolis.hive.statement;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.ql.exec.ColumnInfo;
import org.apache.hadoop.hive.ql.exec.Operator;

/**
 * Gives the results of a changed plan the names that stock Hive gives them. Hive derives those from
 * the final plan: a result without an alias is {@code _c1}, but {@code sum_window_0} if it comes
 * straight from a window, and {@code k} if it turns out to be that column of a table.
 */
final class ResultColumns {
  private ResultColumns() {}

  /** Returns whether the name of some result may depend on the plan. That of a total does not. */
  static boolean mayBeRenamed(List<FieldSchema> results, RelNode plan, HiveConf conf) {
    String generated = conf.get("hive.autogen.columnalias.prefix.label", "_c");
    return IntStream.range(0, results.size())
        .anyMatch(i -> results.get(i).getName().startsWith(generated) && !isAggregated(plan, i));
  }

  private static boolean isAggregated(RelNode rel, int column) {
    if (rel instanceof Project) {
      RexNode value = ((Project) rel).getProjects().get(column);
      int last = RelOptUtil.InputFinder.bits(value).length() - 1;
      return last >= 0 && !RexOver.containsOver(value) && isAggregated(rel.getInput(0), last);
    }
    if (rel instanceof Filter || rel instanceof Sort) {
      return isAggregated(rel.getInput(0), column);
    }
    return rel instanceof Aggregate && column >= ((Aggregate) rel).getGroupCount();
  }

  /** Names the results, before Hive takes their aliases from there. Returns whether it could. */
  static boolean name(List<FieldSchema> results, StockAnalysis stock) {
    List<FieldSchema> plain = new ArrayList<>(results);
    for (FieldSchema partition : stock.partitionColumns) {
      plain.removeIf(
          result ->
              result.getName().replaceFirst(".*\\.", "").equalsIgnoreCase(partition.getName()));
    }
    if (plain.size() != stock.results.size()) {
      return false;
    }
    for (int i = 0; i < plain.size(); i++) {
      plain.get(i).setName(stock.results.get(i).getName());
    }
    return true;
  }

  /** Returns whether the rows that reach the file sink have stock Hive's types. */
  static boolean haveTypes(Operator<?> sink, List<FieldSchema> stock) {
    List<ColumnInfo> columns = sink.getSchema().getSignature();
    return IntStream.range(0, Math.min(columns.size(), stock.size()))
        .allMatch(i -> columns.get(i).getTypeName().equals(stock.get(i).getType()));
  }
}
