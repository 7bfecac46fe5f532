package io.propolis.hive;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.ql.ddl.table.create.CreateTableDesc;
import org.apache.hadoop.hive.ql.parse.BaseSemanticAnalyzer;
import org.apache.hadoop.hive.ql.parse.CalcitePlanner;
import org.apache.hadoop.hive.ql.parse.SemanticAnalyzer;

/**
 * Gives the table of a changed CREATE TABLE AS the columns that stock Hive gives it. Hive derives
 * them from the final plan: a result without an alias is {@code _c1}, but {@code sum_window_0} if
 * it comes straight from a window, and {@code k} if it turns out to be that column of a table.
 */
final class CreatedColumns {
  private final CalcitePlanner planner;
  private final List<FieldSchema> stock;

  CreatedColumns(CalcitePlanner planner, StockAnalysis stock) {
    this.planner = planner;
    this.stock = stock.createdColumns;
  }

  /** Lists the columns of the table that an analyzed statement creates, its partition keys last. */
  static List<FieldSchema> of(BaseSemanticAnalyzer analyzer) {
    CreateTableDesc table =
        analyzer instanceof SemanticAnalyzer
            ? ((SemanticAnalyzer) analyzer).getQB().getTableDesc()
            : null;
    List<FieldSchema> columns = new ArrayList<>();
    if (table != null) {
      Stream.of(table.getCols(), table.getPartCols())
          .filter(Objects::nonNull)
          .forEach(columns::addAll);
    }
    return columns;
  }

  /** Names the results, before Hive takes their aliases from there. Partition keys have theirs. */
  void name() {
    List<String> keys = planner.getQB().getTableDesc().getPartColNames();
    Iterator<FieldSchema> names = stock.iterator();
    for (FieldSchema result : planner.getResultSchema()) {
      String column = result.getName().substring(result.getName().lastIndexOf('.') + 1);
      if ((keys == null || !keys.contains(column)) && names.hasNext()) {
        result.setName(names.next().getName());
      }
    }
  }

  /** Returns whether the table, as Hive has derived it by now, is stock Hive's. */
  boolean areAsOnStockHive() {
    return of(planner).equals(stock);
  }
}
