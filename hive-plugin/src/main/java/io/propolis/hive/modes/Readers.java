package io.propolis.hive.modes;

import static io.propolis.hive.modes.Family.DOUBLE;
import static io.propolis.hive.modes.Family.FLOAT;
import static io.propolis.hive.modes.Family.NESTED;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.hadoop.hive.ql.exec.ColumnInfo;
import org.apache.hadoop.hive.ql.exec.TableScanOperator;
import org.apache.hadoop.hive.ql.metadata.Table;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDescUtils;

/**
 * What a scan may read differently in the two modes, or lose to a filter inside its reader. {@code
 * propolis conformance} holds this against each supported Hive.
 */
final class Readers {
  private Readers() {}

  /** Takes the names of the input formats that the scan's partitions have. */
  static List<Computation> of(TableScanOperator scan, Set<String> formats, Implementation mode) {
    List<Computation> found = new ArrayList<>();
    Table table = scan.getConf() == null ? null : scan.getConf().getTableMetadata();
    if (table == null || table.isNonNative()) {
      return found;
    }
    boolean parquet = formats.stream().anyMatch(format -> format.contains("Parquet"));
    boolean orc = formats.stream().anyMatch(format -> format.contains("Orc"));
    if ((orc || parquet) && scan.getConf().getFilterExpr() != null) {
      // Readers tell -0.0 from 0.0, and leave NaN out of their bounds. Parquet's compares text
      // before it is cut to the column's length.
      Predicate<ExprNodeDesc> isMisjudged =
          column ->
              Family.of(column).isIn(FLOAT, DOUBLE)
                  || (parquet && column.getTypeString().matches("(var)?char.*"));
      for (ExprNodeDesc conjunct : ExprNodeDescUtils.split(scan.getConf().getFilterExpr())) {
        if (Computations.calls(conjunct).stream().anyMatch(it -> compares(it, isMisjudged))) {
          found.add(new Computation.PushedFilter(scan, conjunct, mode));
        }
      }
    }
    if (parquet && scan.getNeededColumns() != null) {
      scan.getSchema().getSignature().stream()
          .filter(column -> scan.getNeededColumns().contains(column.getInternalName()))
          .forEach(column -> addParquet(found, scan, column, mode));
    }
    return found;
  }

  private static boolean compares(FunctionCall call, Predicate<ExprNodeDesc> kind) {
    return Functions.isComparison(call)
        && call.operands.stream().anyMatch(it -> it instanceof ExprNodeColumnDesc && kind.test(it));
  }

  private static void addParquet(
      List<Computation> found, TableScanOperator scan, ColumnInfo column, Implementation mode) {
    if (Family.of(column.getType()) == NESTED) {
      String what = "a nested column of Parquet";
      found.add(new Computation(what, what, mode, Implementation.ROW_MODE));
    } else if (Family.of(column.getType()).isIn(DOUBLE, Family.STRING, Family.CHAR)) {
      found.add(new Computation.ParquetColumn(scan, column.getInternalName(), mode));
    }
  }
}
