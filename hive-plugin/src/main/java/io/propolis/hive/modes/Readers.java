package io.propolis.hive.modes;

import static io.propolis.hive.modes.Family.DOUBLE;
import static io.propolis.hive.modes.Family.FLOAT;
import static io.propolis.hive.modes.Family.NESTED;

import io.propolis.exec.parquet.BatchParquetInputFormat;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Properties;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.ColumnInfo;
import org.apache.hadoop.hive.ql.exec.TableScanOperator;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDescUtils;
import org.apache.hadoop.hive.ql.plan.PartitionDesc;

/**
 * What a scan may read differently in the two modes, or lose to a filter inside its reader. {@code
 * propolis conformance} holds this against each supported Hive.
 */
public final class Readers {
  private Readers() {}

  /** Takes the partitions that the scan reads, each of which has a format of its own. */
  static List<Computation> of(
      TableScanOperator scan, Collection<PartitionDesc> partitions, Implementation mode) {
    List<Computation> found = new ArrayList<>();
    if (!Scan.isNative(scan)) {
      return found;
    }
    boolean parquet = hasFormat(partitions, "Parquet");
    boolean orc = hasFormat(partitions, "Orc");
    if ((orc || parquet) && scan.getConf().getFilterExpr() != null) {
      // Readers tell -0.0 from 0.0, and leave NaN out of their bounds. Parquet's compares text
      // before it is cut to the column's length.
      Predicate<ExprNodeDesc> isMisjudged =
          column ->
              Family.of(column).isIn(FLOAT, DOUBLE)
                  || (parquet && column.getTypeString().matches("(var)?char.*"));
      for (ExprNodeDesc conjunct : ExprNodeDescUtils.split(scan.getConf().getFilterExpr())) {
        if (Computations.calls(conjunct).stream().anyMatch(it -> compares(it, isMisjudged))) {
          found.add(new Computation.PushedFilter(scan, conjunct, mode).repaired(true));
        }
      }
    }
    if (parquet) {
      boolean isOurs = hasFormat(partitions, BatchParquetInputFormat.class.getName());
      columnsOf(scan)
          .filter(column -> !(isOurs && Family.of(column.getType()) == NESTED))
          .forEach(column -> addParquet(found, scan, column, mode));
    }
    if (hasFormat(partitions, "TextInputFormat")) {
      addText(found, scan, partitions, mode);
    }
    return found;
  }

  private static boolean hasFormat(Collection<PartitionDesc> partitions, String name) {
    return partitions.stream()
        .anyMatch(it -> String.valueOf(it.getInputFileFormatClassName()).contains(name));
  }

  private static Stream<ColumnInfo> columnsOf(TableScanOperator scan) {
    List<String> needed = scan.getNeededColumns();
    return scan.getSchema().getSignature().stream()
        .filter(column -> needed != null && needed.contains(column.getInternalName()));
  }

  /**
   * The vectorized reader takes '1-2' for 1.0 and an empty array for one with an empty element, and
   * keeps a map's repeated and NULL keys.
   */
  private static void addText(
      List<Computation> found,
      TableScanOperator scan,
      Collection<PartitionDesc> partitions,
      Implementation mode) {
    columnsOf(scan)
        .map(ColumnInfo::getTypeName)
        .filter(type -> type.matches("(.*[<,:])?(double|binary|array|map)([<,>].*)?"))
        .distinct()
        .forEach(type -> found.add(inText(scan, "a text field of type " + type, mode)));
    if (partitions.stream().anyMatch(Readers::hasOwnOptions)) {
      String what = "a text file with options of its own";
      found.add(inText(scan, what, mode));
    }
  }

  private static Computation inText(TableScanOperator scan, String what, Implementation mode) {
    return new Computation(Computation.nameIn(scan, what), what, mode, Implementation.ROW_MODE);
  }

  /** The vectorized reader of text knows only UTF-8, and the table's options. */
  public static boolean hasOwnOptions(PartitionDesc partition) {
    Properties own = partition.getProperties();
    Properties table = partition.getTableDesc().getProperties();
    String encoding =
        own.getProperty("serialization.encoding", table.getProperty("serialization.encoding"));
    return (encoding != null && !encoding.matches("(?i)UTF-?8"))
        || own.stringPropertyNames().stream()
            .filter(
                key ->
                    key.matches(".*\\.delim|serialization\\.(null\\.)?format|timestamp\\.formats"))
            .anyMatch(key -> !own.getProperty(key).equals(table.getProperty(key)));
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
