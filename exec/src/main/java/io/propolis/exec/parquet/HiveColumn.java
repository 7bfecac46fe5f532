package io.propolis.exec.parquet;

import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.io.parquet.vector.VectorizedColumnReader;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.page.PageReadStore;
import org.jspecify.annotations.Nullable;

/** A column that is neither nested nor a {@link FlatColumn}, for Hive's vectorized reader. */
final class HiveColumn implements Column {
  private final ColumnDescriptor column;
  private final TypeInfo type;
  private final Conversions conversions;
  private @Nullable VectorizedColumnReader reader;

  HiveColumn(ColumnDescriptor column, TypeInfo type, Conversions conversions) {
    this.column = column;
    this.type = type;
    this.conversions = conversions;
  }

  @Override
  public List<ColumnDescriptor> leaves() {
    return Collections.singletonList(column);
  }

  @Override
  public void start(PageReadStore pages) throws IOException {
    reader = conversions.readerOf(column, type, pages);
  }

  @Override
  public void read(int rows, ColumnVector vector) throws IOException {
    Objects.requireNonNull(reader).readBatch(rows, vector, type);
  }
}
