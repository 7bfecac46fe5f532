package io.propolis.hive.sample;

import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.ql.metadata.Table;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.jspecify.annotations.Nullable;

/** Reads parts of one table's files. Its methods run on a worker's thread. */
interface Format {
  /** What opening a file is taken to cost. */
  long FOOTER_BYTES = 16 << 10;

  /** Takes the cells of one column, in the order of the rows. */
  interface Cells {
    void add(@Nullable Object cell, ObjectInspector type);
  }

  /** Takes the fraction of the table that the file stands for. */
  Outline outline(FileStatus file, double share, Allowance bytes) throws Exception;

  /** Reads one column of some runs of one block, which come in the order of their rows. */
  void read(
      FileStatus file,
      Outline.Block block,
      List<Layout.Run> runs,
      int column,
      Cells cells,
      Allowance bytes)
      throws Exception;

  /** Returns whether a block is read one column at a time, and so may be large. */
  boolean isColumnar();

  /** Chooses among Hive's own readers. No class of a user's is run. */
  static Format of(Table table, Configuration conf) throws Unavailable {
    String input = String.valueOf(table.getSd().getInputFormat());
    String serDe = table.getSerializationLib();
    List<FieldSchema> columns = new ArrayList<>(table.getCols());
    if (input.endsWith(".hive.ql.io.orc.OrcInputFormat")) {
      return new OrcFormat(columns, conf);
    }
    if (input.endsWith(".hive.ql.io.parquet.MapredParquetInputFormat")
        && !Boolean.parseBoolean(table.getProperty("parquet.column.index.access"))) {
      return new ParquetFormat(columns, conf);
    }
    if (RowFormat.reads(input, serDe)) {
      return new RowFormat(table, conf);
    }
    throw new Unavailable("its format is not sampled");
  }
}
