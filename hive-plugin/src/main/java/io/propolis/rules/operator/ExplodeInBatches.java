package io.propolis.rules.operator;

import io.propolis.api.PhysicalRule;
import io.propolis.api.Registry;
import io.propolis.api.Verdict;
import io.propolis.api.Vertex;
import io.propolis.rules.common.ParquetScan;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.ScriptOperator;
import org.apache.hadoop.hive.ql.exec.TableScanOperator;
import org.apache.hadoop.hive.ql.exec.UDTFOperator;
import org.apache.hadoop.hive.ql.parse.SemanticAnalyzer;

/**
 * Runs the lateral views and table functions of a vertex on batches. Each of Hive's keeps its whole
 * vertex in row mode, so the rule replaces all of them or none.
 *
 * <pre>
 * LateralViewJoin                      LateralView
 *   Select(columns)                      Select(columns, arguments)
 *   UDTF, Select(arguments)
 *     LateralViewForward
 * </pre>
 *
 * <p>The rows are the same and come in the same order. A NULL or empty collection gives none, or
 * under OUTER one with NULLs. A NULL element gives a row.
 */
final class ExplodeInBatches extends PhysicalRule<Vertex> {
  ExplodeInBatches() {
    super(
        Registry.OPERATOR_FAMILY,
        "Runs a lateral view on batches, so that its vertex is vectorized");
  }

  @Override
  public Optional<Vertex> match(Vertex vertex) {
    return vertex.mayBeVectorized()
            && vertex.operators().stream().anyMatch(UDTFOperator.class::isInstance)
            && vertex.operators().stream().noneMatch(ExplodeInBatches::scansNoTable)
        ? Optional.of(vertex)
        : Optional.empty();
  }

  /** Tells VALUES, and a select without FROM. */
  private static boolean scansNoTable(Operator<?> operator) {
    return operator instanceof TableScanOperator
        && SemanticAnalyzer.DUMMY_TABLE.equals(
            ((TableScanOperator) operator).getConf().getTableName());
  }

  private static List<Optional<HiveLateralView>> viewsOf(Vertex vertex) {
    return vertex.operators().stream()
        .filter(UDTFOperator.class::isInstance)
        .map(call -> HiveLateralView.of((UDTFOperator) call))
        .collect(Collectors.toList());
  }

  @Override
  public Verdict correct(Vertex vertex) {
    return vertex
        .admitsOwnOperators()
        .and(
            () -> viewsOf(vertex).stream().allMatch(Optional::isPresent),
            "the operator lacks a table function of the vertex, or its types")
        .and(
            () -> vertex.operators().stream().noneMatch(ScriptOperator.class::isInstance),
            "a TRANSFORM keeps the vertex in row mode")
        .and(
            () -> !ParquetScan.of(vertex).filter(ParquetScan::meetsNesting).isPresent(),
            "Hive's reader of nested Parquet needs row mode");
  }

  @Override
  public Verdict pays(Vertex vertex) {
    return Feed.hasManyRows(vertex);
  }

  @Override
  public void apply(Vertex shape, Vertex vertex) {
    viewsOf(vertex).forEach(view -> view.ifPresent(it -> it.replace(vertex)));
  }
}
