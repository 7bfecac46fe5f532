package io.propolis.rules.operator;

import io.propolis.api.PhysicalRule;
import io.propolis.api.Registry;
import io.propolis.api.Verdict;
import io.propolis.api.Vertex;
import io.propolis.api.plan.OwnOperator;
import io.propolis.rules.common.ParquetScan;
import java.util.Optional;
import org.apache.hadoop.hive.ql.plan.MapWork;

/**
 * Gives a vectorized scan of Parquet our reader. Hive's goes through several calls for each value,
 * and through bytes twice for a decimal. Ours gives the same values.
 *
 * <p>A scan that meets nested columns is left to {@link ReadNestedParquet}.
 */
final class DecodeParquetInBatches extends PhysicalRule<ParquetScan> {
  DecodeParquetInBatches() {
    super(Registry.OPERATOR_FAMILY, "Decodes Parquet's numbers, dates and text a batch at a time");
  }

  @Override
  public boolean followsVectorizer() {
    return true;
  }

  @Override
  public Optional<ParquetScan> match(Vertex vertex) {
    return ParquetScan.of(vertex)
        .filter(scan -> vertex.work().getVectorMode() && !scan.meetsNesting())
        .filter(scan -> ((MapWork) vertex.work()).getUseVectorizedInputFileFormat());
  }

  @Override
  public Verdict correct(ParquetScan shape) {
    return shape.admitsOwnReader();
  }

  @Override
  public Verdict pays(ParquetScan shape) {
    return Verdict.require(OwnOperator.isLargeScan(shape.scan), "its table has few rows");
  }

  @Override
  public void apply(ParquetScan shape, Vertex vertex) {
    shape.useOwnReader();
  }
}
