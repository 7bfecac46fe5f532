package io.propolis.rules.common;

import io.propolis.api.Verdict;
import io.propolis.api.Vertex;
import io.propolis.exec.parquet.BatchParquetInputFormat;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.ColumnInfo;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.TableScanOperator;
import org.apache.hadoop.hive.ql.io.parquet.MapredParquetInputFormat;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.PartitionDesc;
import org.apache.hadoop.hive.serde2.typeinfo.ListTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.MapTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.StructTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;

/** The scan of a vertex that may be vectorized, and has Parquet files for Hive's own reader. */
public final class ParquetScan {
  public final Vertex vertex;
  public final TableScanOperator scan;

  private ParquetScan(Vertex vertex, TableScanOperator scan) {
    this.vertex = vertex;
    this.scan = scan;
  }

  /** Hive vectorizes no vertex with several scans. */
  public static Optional<ParquetScan> of(Vertex vertex) {
    if (!vertex.mayBeVectorized()
        || !(vertex.work() instanceof MapWork)
        || !vertex.conf().getBoolean("hive.vectorized.use.vectorized.input.format", true)) {
      return Optional.empty();
    }
    Collection<Operator<?>> roots = ((MapWork) vertex.work()).getAliasToWork().values();
    return roots.stream()
        .filter(root -> roots.size() == 1 && root instanceof TableScanOperator)
        .findFirst()
        .map(root -> new ParquetScan(vertex, (TableScanOperator) root))
        .filter(it -> it.scan.getNeededColumns() != null && !it.partitions().isEmpty());
  }

  /** Lists those that Hive's reader is to read. Each partition has a format of its own. */
  public List<PartitionDesc> partitions() {
    return ((MapWork) vertex.work())
        .getPathToPartitionInfo().values().stream()
            .filter(part -> MapredParquetInputFormat.class.equals(part.getInputFileFormatClass()))
            .collect(Collectors.toList());
  }

  /** Tests that our reader can take the place of Hive's. */
  public Verdict admitsOwnReader() {
    return vertex
        .admitsOwnOperators()
        .and(
            () -> partitions().stream().allMatch(this::hasColumns),
            "a partition does not have a column as the table has it");
  }

  /** Row mode then goes by the partition's columns, whatever its files have. */
  private boolean hasColumns(PartitionDesc partition) {
    Properties own = partition.getProperties();
    List<String> names =
        Arrays.asList(
            own.getProperty("columns", "")
                .split(own.getProperty("column.name.delimiter", ","), -1));
    List<TypeInfo> types =
        TypeInfoUtils.getTypeInfosFromTypeString(own.getProperty("columns.types", ""));
    List<ColumnInfo> table = scan.getSchema().getSignature();
    return columnsRead()
        .allMatch(
            column -> {
              int index = names.indexOf(column.getInternalName());
              return index == table.indexOf(column) && types.get(index).equals(column.getType());
            });
  }

  /** Has our reader read the partitions. */
  public void useOwnReader() {
    vertex.shipOwnClasses();
    partitions().forEach(it -> it.setInputFileFormatClass(BatchParquetInputFormat.class));
  }

  /** Lists the table's own columns, without virtual and partition columns. */
  private Stream<ColumnInfo> columns() {
    return scan.getSchema().getSignature().stream().filter(column -> !column.getIsVirtualCol());
  }

  /** Lists the columns that are read from the files. */
  private Stream<ColumnInfo> columnsRead() {
    return columns().filter(column -> scan.getNeededColumns().contains(column.getInternalName()));
  }

  private Stream<ColumnInfo> nestedColumnsRead() {
    return columnsRead().filter(column -> isNested(column.getType()));
  }

  /** Returns whether the vertex reads a nested column, or a column keeps Hive in row mode. */
  public boolean meetsNesting() {
    return hasDeepColumn() || nestedColumnsRead().findAny().isPresent();
  }

  /** Returns whether an array, a map or a whole struct is read, and not only fields of structs. */
  public boolean readsNestedValue() {
    Set<String> paths = FieldPaths.readFrom(scan);
    return nestedColumnsRead().anyMatch(column -> paths.contains(column.getInternalName()));
  }

  /** Tells a table with one nested type in another. Hive scans it in row mode, whatever is read. */
  public boolean hasDeepColumn() {
    return columns().flatMap(column -> partsOf(column.getType())).anyMatch(ParquetScan::isNested);
  }

  private static boolean isNested(TypeInfo type) {
    return !(type instanceof PrimitiveTypeInfo);
  }

  private static Stream<TypeInfo> partsOf(TypeInfo type) {
    if (type instanceof ListTypeInfo) {
      return Stream.of(((ListTypeInfo) type).getListElementTypeInfo());
    }
    if (type instanceof MapTypeInfo) {
      return Stream.of(((MapTypeInfo) type).getMapValueTypeInfo());
    }
    return type instanceof StructTypeInfo
        ? ((StructTypeInfo) type).getAllStructFieldTypeInfos().stream()
        : Stream.empty();
  }
}
