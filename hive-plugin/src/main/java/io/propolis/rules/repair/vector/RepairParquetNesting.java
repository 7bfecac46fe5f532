package io.propolis.rules.repair.vector;

import io.propolis.api.PhysicalRule;
import io.propolis.api.Registry;
import io.propolis.api.Repair;
import io.propolis.api.Verdict;
import io.propolis.api.Vertex;
import io.propolis.api.plan.OwnOperator;
import io.propolis.api.plan.Vectorizable;
import io.propolis.rules.common.ParquetScan;
import java.util.Optional;
import org.apache.hadoop.hive.ql.io.parquet.MapredParquetInputFormat;

/**
 * Keeps the arrays, maps and structs of Parquet files from Hive's vectorized reader, which does not
 * tell a NULL collection, an empty one and one that holds a NULL apart. Our reader takes its place.
 * Where that cannot be, the vertex runs in row mode.
 */
public final class RepairParquetNesting extends PhysicalRule<ParquetScan> implements Repair {
  /** Creates the rule. */
  public RepairParquetNesting() {
    super(
        Registry.REPAIR_FAMILY, "Keeps the NULLs and empty collections of nested Parquet columns");
  }

  /** Hive's reader is right for a field of a struct, and is not used in a vertex in row mode. */
  @Override
  public Optional<ParquetScan> match(Vertex vertex) {
    return ParquetScan.of(vertex)
        .filter(scan -> !scan.hasDeepColumn() && scan.readsNestedValue())
        .filter(scan -> Vectorizable.holdsFor(vertex) && !isExcluded(vertex));
  }

  private static boolean isExcluded(Vertex vertex) {
    return vertex
        .conf()
        .getTrimmedStringCollection("hive.vectorized.input.format.excludes")
        .contains(MapredParquetInputFormat.class.getName());
  }

  @Override
  public Verdict correct(ParquetScan shape) {
    return shape.vertex.replacementBy(OwnOperator.NESTED_READER).isPresent()
        ? Verdict.yes()
        : shape.vertex.keepsRowsInRowMode();
  }

  @Override
  public void apply(ParquetScan shape, Vertex vertex) {
    vertex.replacementBy(OwnOperator.NESTED_READER).orElse(vertex::runInRowMode).run();
  }
}
