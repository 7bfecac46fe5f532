package io.propolis.estimate.sample;

import io.propolis.estimate.metastore.PartitionSet;
import java.util.Collection;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.metadata.Table;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.mapred.JobConf;
import org.jspecify.annotations.Nullable;

/**
 * Reads parts of one table's files, and finds a column in them as Hive's scan does. Its methods run
 * on a worker's thread.
 */
interface Format {
  /** Takes the cells of one column, in the order of the rows. */
  interface Cells {
    void add(@Nullable Object cell, ObjectInspector type) throws Unavailable;

    default void add(ColumnBatch batch, int row) throws Unavailable {
      add(batch.get(row), batch.type);
    }
  }

  /** Takes the fraction of the table that the file stands for. */
  FileSummary summary(Inventory.DataFile file, double share, Meter meter) throws Exception;

  /**
   * Reads one of the table's columns, at some runs of one block. It may skip what is off a path.
   */
  void read(
      SampledRanges.Spot spot,
      Inventory.DataFile file,
      int column,
      FieldPath path,
      Cells cells,
      Meter meter)
      throws Exception;

  /** Returns whether files have footers, and a block is read one column at a time. */
  boolean isColumnar();

  /** Chooses among Hive's own readers. No class of a user's is run. */
  static Format of(Table table, Collection<PartitionSet.Part> parts, JobConf job)
      throws Unavailable {
    Set<String> inputs =
        parts.stream()
            .map(part -> String.valueOf(part.storage.getInputFormat()))
            .collect(Collectors.toSet());
    if (inputs.size() > 1) {
      throw new Unavailable("its partitions differ in format");
    }
    String input = inputs.iterator().next();
    if (input.equals("org.apache.hadoop.hive.ql.io.orc.OrcInputFormat")) {
      return new OrcFormat(table.getCols(), job);
    }
    if (input.equals("org.apache.hadoop.hive.ql.io.parquet.MapredParquetInputFormat")) {
      return new ParquetFormat(table.getCols(), job);
    }
    return new RowFormat(table, parts, input, job);
  }
}
