package io.propolis.rules.operator;

import io.propolis.api.PhysicalRule;
import io.propolis.api.Registry;
import io.propolis.api.Verdict;
import io.propolis.api.Vertex;
import io.propolis.rules.common.FieldPaths;
import io.propolis.rules.common.ParquetScan;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Gives the scan of a Parquet table with nested columns our vectorized reader. Hive's loses the
 * NULLs in arrays, maps and structs, and is not used at all if any column has one inside another.
 *
 * <p>Ours gives nested columns as Hive's row reader does, and the others as its vectorized one.
 */
final class ReadNestedParquet extends PhysicalRule<ParquetScan> {
  ReadNestedParquet() {
    super(Registry.OPERATOR_FAMILY, "Reads Parquet's arrays, maps and structs in batches");
  }

  @Override
  public Optional<ParquetScan> match(Vertex vertex) {
    return ParquetScan.of(vertex).filter(ParquetScan::meetsNesting);
  }

  @Override
  public Verdict correct(ParquetScan shape) {
    return shape.admitsOwnReader();
  }

  @Override
  public Verdict pays(ParquetScan shape) {
    return Feed.hasManyRows(shape.vertex);
  }

  @Override
  public void apply(ParquetScan shape, Vertex vertex) {
    List<String> paths = new ArrayList<>(FieldPaths.readFrom(shape.scan));
    shape.useOwnReader();
    vertex.plantAfterVectorizer(() -> shape.scan.setNeededNestedColumnPaths(paths));
  }
}
