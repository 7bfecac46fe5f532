package io.propolis.exec.parquet;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatchCtx;
import org.apache.hadoop.hive.ql.io.BucketIdentifier;
import org.apache.hadoop.hive.ql.io.parquet.ParquetRecordReaderBase;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.ColumnProjectionUtils;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.ColumnPath;
import org.apache.parquet.hadoop.metadata.FileMetaData;
import org.jspecify.annotations.Nullable;

/** Reads a split in batches. Hive's base class picks its row groups, and filters them. */
final class SplitReader extends ParquetRecordReaderBase
    implements RecordReader<NullWritable, VectorizedRowBatch> {
  /** A batch has fewer rows if they would have more values than this, on a row group's average. */
  private static final long MAX_VALUES = 1 << 20;

  private final VectorizedRowBatchCtx layout;
  private final Object[] partition;
  private final @Nullable BucketIdentifier bucket;
  private final int[] wanted;
  private final List<Column> columns = new ArrayList<>();
  private final List<ColumnDescriptor> leaves = new ArrayList<>();
  private List<BlockMetaData> groups = Collections.emptyList();
  private int nextGroup;
  private long rowsLeft;
  private int batchRows;

  SplitReader(InputSplit split, JobConf job) throws IOException {
    super(job, split);
    layout = Utilities.getVectorizedRowBatchCtx(jobConf);
    partition = new Object[layout.getPartitionColumnCount()];
    if (partition.length > 0) {
      VectorizedRowBatchCtx.getPartitionValues(layout, job, fileSplit, partition);
    }
    bucket = BucketIdentifier.from(job, filePath);
    wanted =
        layout.getDataColumnNums() == null
            ? IntStream.range(0, layout.getDataColumnCount()).toArray()
            : layout.getDataColumnNums();
    setupMetadataAndParquetSplit(job, null);
    if (parquetInputSplit != null) {
      open(job);
    }
  }

  /**
   * Takes the task's configuration, which lacks the filter that Hive has put into its copy. With
   * it, Parquet would drop more row groups by their dictionaries, behind the back of this reader.
   */
  @SuppressWarnings("deprecation") // The other constructors read the footer again.
  private void open(JobConf job) throws IOException {
    FileMetaData footer = parquetMetadata.getFileMetaData();
    Conversions conversions =
        new Conversions(
            footer, skipTimestampConversion, skipProlepticConversion, legacyConversionEnabled);
    FileColumns file =
        new FileColumns(conversions, jobConf, ColumnProjectionUtils.getNestedColumnPaths(jobConf));
    for (int index : wanted) {
      Column column =
          file.find(
              index, layout.getRowColumnNames()[index], layout.getRowColumnTypeInfos()[index]);
      columns.add(column);
      leaves.addAll(column.leaves());
    }
    groups = filteredBlocks;
    reader = new ParquetFileReader(job, footer, filePath, groups, leaves);
  }

  @Override
  public boolean next(@Nullable NullWritable key, VectorizedRowBatch batch) throws IOException {
    batch.reset();
    try {
      while (rowsLeft == 0) {
        if (nextGroup == groups.size()) {
          return false;
        }
        start(groups.get(nextGroup++));
      }
      int size = (int) Math.min(batchRows, rowsLeft);
      for (int i = 0; i < wanted.length; i++) {
        columns.get(i).read(size, batch.cols[wanted[i]]);
      }
      batch.size = size;
      rowsLeft -= size;
    } catch (HiveException e) {
      throw new IOException(e);
    }
    layout.addPartitionColsToBatch(batch, partition);
    if (bucket != null) {
      layout.setBucketAndWriteIdOf(batch, bucket);
    }
    return true;
  }

  private void start(BlockMetaData group) throws IOException, HiveException {
    rowsLeft = group.getRowCount();
    if (rowsLeft == 0) {
      reader.skipNextRowGroup();
      return;
    }
    Set<ColumnPath> paths =
        leaves.stream().map(it -> ColumnPath.get(it.getPath())).collect(Collectors.toSet());
    long values =
        group.getColumns().stream()
            .filter(chunk -> paths.contains(chunk.getPath()))
            .mapToLong(ColumnChunkMetaData::getValueCount)
            .sum();
    long fitting = MAX_VALUES * rowsLeft / Math.max(1, values);
    batchRows = (int) Math.max(1, Math.min(VectorizedRowBatch.DEFAULT_SIZE, fitting));
    PageReadStore pages = reader.readNextRowGroup();
    if (pages == null || pages.getRowCount() != rowsLeft) {
      throw new IOException("a row group of " + filePath + " is not as its footer says");
    }
    for (Column column : columns) {
      column.start(pages);
    }
  }

  @Override
  public NullWritable createKey() {
    return NullWritable.get();
  }

  @Override
  public VectorizedRowBatch createValue() {
    return layout.createVectorizedRowBatch();
  }

  @Override
  public long getPos() {
    return 0;
  }

  @Override
  public float getProgress() {
    return groups.isEmpty() ? 1 : Math.max(0f, nextGroup - 1f) / groups.size();
  }

  @Override
  public void close() throws IOException {
    if (reader != null) {
      reader.close();
    }
  }
}
