package io.propolis.estimate.sample;

import io.propolis.exec.column.RowBatch;
import io.propolis.exec.parquet.Column;
import io.propolis.exec.parquet.Conversions;
import io.propolis.exec.parquet.FileColumns;
import java.io.IOException;
import java.util.Collections;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.ColumnPath;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;

/** Reads a nested column of a Parquet file, without the fields of structs that lie off a path. */
final class ParquetField {
  private final ParquetMetadata footer;
  private final Configuration conf;
  private final TypeInfo type;
  private final Column column;

  ParquetField(
      ParquetMetadata footer, Configuration conf, int index, TypeInfo type, FieldPath path) {
    this.footer = footer;
    this.conf = conf;
    this.type = type;
    Set<String> wanted = Collections.singleton(String.join(".", path.parts()));
    column =
        new FileColumns(Conversions.of(footer.getFileMetaData(), conf), conf, wanted)
            .find(index, path.column, type);
  }

  @SuppressWarnings("deprecation") // Hive 4.0's Parquet has no other way to reuse a footer.
  void read(SampledRanges.Spot spot, FileStatus file, Format.Cells cells, Meter meter)
      throws IOException, HiveException, Unavailable {
    BlockMetaData group = footer.getBlocks().get((int) spot.block.start);
    payFor(group, meter);
    try (ParquetFileReader reader =
        new ParquetFileReader(
            conf,
            footer.getFileMetaData(),
            file.getPath(),
            Collections.singletonList(group),
            column.leaves())) {
      column.start(reader.readNextRowGroup());
      RowBatch rows = new RowBatch(Collections.singletonList(type));
      ObjectInspector inspector = RowBatch.inspectorOf(type);
      long first = 0;
      long end = 0;
      for (SampledRanges.Run run : spot.runs) {
        for (long row = run.firstRow; row < run.firstRow + run.rows; row++) {
          while (row >= end) {
            Worker.stopIfAbandoned();
            first = end;
            end = Math.min(group.getRowCount(), first + VectorizedRowBatch.DEFAULT_SIZE);
            rows.batch.reset();
            column.read((int) (end - first), rows.batch.cols[0]);
          }
          cells.add(rows.get((int) (row - first))[0], inspector);
        }
      }
    }
  }

  /** Parquet unpacks whole pages, and every value before a run is decoded. */
  private void payFor(BlockMetaData group, Meter meter) throws Unavailable {
    Set<ColumnPath> leaves =
        column.leaves().stream()
            .map(it -> ColumnPath.get(it.getPath()))
            .collect(Collectors.toSet());
    meter.fetch(Meter.OPENING);
    for (ColumnChunkMetaData chunk : group.getColumns()) {
      if (leaves.contains(chunk.getPath())) {
        meter.decode(chunk.getTotalUncompressedSize() + chunk.getValueCount() * Integer.BYTES);
        meter.fetch(chunk.getTotalSize());
      }
    }
  }
}
