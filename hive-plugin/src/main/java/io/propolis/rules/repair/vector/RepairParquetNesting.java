package io.propolis.rules.repair.vector;

import io.propolis.api.PhysicalRule;
import io.propolis.api.Registry;
import io.propolis.api.Repair;
import io.propolis.api.Verdict;
import io.propolis.api.Vertex;
import java.util.Optional;
import org.apache.hadoop.hive.ql.exec.TableScanOperator;
import org.apache.hadoop.hive.ql.io.parquet.MapredParquetInputFormat;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;

/**
 * Reads the arrays, maps and structs of Parquet files in row mode. Hive's vectorized reader does
 * not tell a NULL collection, an empty one and one that holds a NULL apart. The row reader is
 * right.
 */
public final class RepairParquetNesting extends PhysicalRule<Vertex> implements Repair {
  /** Creates the rule. */
  public RepairParquetNesting() {
    super(
        Registry.REPAIR_FAMILY, "Keeps the NULLs and empty collections of nested Parquet columns");
  }

  @Override
  public Optional<Vertex> match(Vertex vertex) {
    if (!vertex.mayBeVectorized() || !(vertex.work() instanceof MapWork)) {
      return Optional.empty();
    }
    return vertex.operators().stream()
        .filter(TableScanOperator.class::isInstance)
        .map(TableScanOperator.class::cast)
        .filter(scan -> readsNestedColumn(scan) && readsParquet((MapWork) vertex.work()))
        .findFirst()
        .map(scan -> vertex);
  }

  private static boolean readsNestedColumn(TableScanOperator scan) {
    return scan.getNeededColumns() != null
        && scan.getSchema().getSignature().stream()
            .filter(column -> scan.getNeededColumns().contains(column.getInternalName()))
            .anyMatch(column -> !(column.getType() instanceof PrimitiveTypeInfo));
  }

  /** Each partition has a format of its own. */
  private static boolean readsParquet(MapWork work) {
    return work.getPathToPartitionInfo().values().stream()
        .anyMatch(part -> MapredParquetInputFormat.class.equals(part.getInputFileFormatClass()));
  }

  @Override
  public Verdict correct(Vertex vertex) {
    return vertex.keepsRowsInRowMode();
  }

  @Override
  public void apply(Vertex shape, Vertex vertex) {
    vertex.runInRowMode();
  }
}
