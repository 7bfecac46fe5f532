package io.propolis.estimate.sample;

import io.propolis.exec.parquet.Column;
import io.propolis.exec.parquet.Conversions;
import io.propolis.exec.parquet.FileColumns;
import java.io.IOException;
import java.util.Collections;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedBatchUtil;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.ColumnPath;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;

/** Reads a column of a Parquet file, without the fields of structs that lie off a path. */
final class ParquetField {
  /** The most rows that are skipped between two looks at the deadline. */
  private static final int SKIP = 1 << 20;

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
    if (column.leaves().isEmpty()) {
      spot.repeat(null, cells);
      return;
    }
    payFor(group, meter);
    try (ParquetFileReader reader =
        new ParquetFileReader(
            conf,
            footer.getFileMetaData(),
            file.getPath(),
            Collections.singletonList(group),
            column.leaves())) {
      column.start(reader.readNextRowGroup());
      ColumnBatch batch = new ColumnBatch(VectorizedBatchUtil.createColumnVector(type), type);
      long next = 0;
      for (SampledRanges.Run run : spot.runs) {
        for (; next < run.firstRow; next = Math.min(run.firstRow, next + SKIP)) {
          Worker.stopIfAbandoned();
          column.skip((int) Math.min(SKIP, run.firstRow - next), batch.vector);
        }
        copy(run.rows, batch, cells);
        next += run.rows;
      }
    }
  }

  private void copy(int rows, ColumnBatch batch, Format.Cells cells)
      throws IOException, Unavailable {
    for (int left = rows; left > 0; left -= VectorizedRowBatch.DEFAULT_SIZE) {
      Worker.stopIfAbandoned();
      int count = Math.min(left, VectorizedRowBatch.DEFAULT_SIZE);
      batch.vector.reset();
      batch.vector.init();
      column.read(count, batch.vector);
      for (int row = 0; row < count; row++) {
        cells.add(batch, row);
      }
    }
  }

  /** Parquet unpacks whole pages, and may decode every value before a run. */
  private void payFor(BlockMetaData group, Meter meter) throws Unavailable {
    Set<ColumnPath> leaves =
        column.leaves().stream()
            .map(it -> ColumnPath.get(it.getPath()))
            .collect(Collectors.toSet());
    meter.fetch(Meter.OPENING);
    for (ColumnChunkMetaData chunk : group.getColumns()) {
      if (leaves.contains(chunk.getPath())) {
        int each = type instanceof PrimitiveTypeInfo ? 1 : Integer.BYTES;
        meter.decode(chunk.getTotalUncompressedSize() + chunk.getValueCount() * each);
        meter.fetch(chunk.getTotalSize());
      }
    }
  }
}
