package io.propolis.exec.parquet;

import java.io.IOException;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.page.PageReadStore;

/** Reads one column of a table from one file. */
public interface Column {
  /** Lists the file's columns that it needs. */
  List<ColumnDescriptor> leaves();

  /** Takes the next row group. */
  void start(PageReadStore pages) throws IOException, HiveException;

  /** Reads the next rows of that group into a vector that has been reset. */
  void read(int rows, ColumnVector vector) throws IOException;

  /** Passes over the next rows, for which it may use the vector that it reads into. */
  default void skip(int rows, ColumnVector vector) throws IOException {
    for (int left = rows; left > 0; left -= VectorizedRowBatch.DEFAULT_SIZE) {
      vector.reset();
      vector.init();
      read(Math.min(left, VectorizedRowBatch.DEFAULT_SIZE), vector);
    }
  }
}
