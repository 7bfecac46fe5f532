package io.propolis.rules.operator;

import io.propolis.api.PhysicalRule;
import io.propolis.api.Registry;
import io.propolis.api.Verdict;
import io.propolis.api.Vertex;
import io.propolis.exec.parquet.NestedParquetInputFormat;
import io.propolis.rules.common.FieldPaths;
import io.propolis.rules.common.ParquetScan;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import org.apache.hadoop.hive.ql.exec.ColumnInfo;
import org.apache.hadoop.hive.ql.plan.PartitionDesc;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;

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
    return shape
        .vertex
        .admitsOwnOperators()
        .and(
            () -> shape.partitions().stream().allMatch(part -> hasColumns(part, shape)),
            "a partition does not have a column as the table has it");
  }

  /** Row mode then goes by the partition's columns, whatever its files have. */
  private static boolean hasColumns(PartitionDesc partition, ParquetScan shape) {
    Properties own = partition.getProperties();
    List<String> names =
        Arrays.asList(
            own.getProperty("columns", "")
                .split(own.getProperty("column.name.delimiter", ","), -1));
    List<TypeInfo> types =
        TypeInfoUtils.getTypeInfosFromTypeString(own.getProperty("columns.types", ""));
    List<ColumnInfo> table = shape.scan.getSchema().getSignature();
    return shape
        .columnsRead()
        .allMatch(
            column -> {
              int index = names.indexOf(column.getInternalName());
              return index == table.indexOf(column) && types.get(index).equals(column.getType());
            });
  }

  @Override
  public Verdict pays(ParquetScan shape) {
    return Feed.hasManyRows(shape.vertex);
  }

  @Override
  public void apply(ParquetScan shape, Vertex vertex) {
    List<String> paths = new ArrayList<>(FieldPaths.readFrom(shape.scan));
    shape.partitions().forEach(it -> it.setInputFileFormatClass(NestedParquetInputFormat.class));
    vertex.plantAfterVectorizer(() -> shape.scan.setNeededNestedColumnPaths(paths));
  }
}
