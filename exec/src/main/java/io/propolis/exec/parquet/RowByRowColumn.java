package io.propolis.exec.parquet;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.io.parquet.convert.DataWritableRecordConverter;
import org.apache.hadoop.hive.ql.io.parquet.read.DataWritableReadSupport;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.io.ArrayWritable;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** A column in a layout that {@link Shape} does not know. Hive's row reader builds its values. */
final class RowByRowColumn implements Column {
  private final MessageType stored;
  private final MessageType requested;
  private final TypeInfo type;
  private final Conversions conversions;
  private final boolean isByIndex;
  private @Nullable RecordReader<ArrayWritable> reader;
  private @Nullable Writables values;

  RowByRowColumn(Type field, TypeInfo type, Conversions conversions, boolean isByIndex) {
    this.type = type;
    this.conversions = conversions;
    this.isByIndex = isByIndex;
    stored = new MessageType("row", field);
    requested =
        isByIndex
            ? stored
            : DataWritableReadSupport.getSchemaByName(
                stored,
                Collections.singletonList(field.getName()),
                Collections.singletonList(type));
  }

  @Override
  public List<ColumnDescriptor> leaves() {
    return stored.getColumns();
  }

  @Override
  public void start(PageReadStore pages) throws HiveException {
    Map<String, String> metadata = conversions.forRowReader();
    metadata.put(DataWritableReadSupport.HIVE_TABLE_AS_PARQUET_SCHEMA, requested.toString());
    metadata.put(DataWritableReadSupport.PARQUET_COLUMN_INDEX_ACCESS, String.valueOf(isByIndex));
    TypeInfo row = Writables.rowOf(stored.getFieldName(0), type);
    reader =
        new ColumnIOFactory(conversions.file.getCreatedBy())
            .getColumnIO(requested, stored, true)
            .getRecordReader(pages, new DataWritableRecordConverter(requested, metadata, row));
    values = new Writables(type);
  }

  @Override
  public void read(int rows, ColumnVector vector) {
    for (int row = 0; row < rows; row++) {
      Objects.requireNonNull(values)
          .set(vector, row, Objects.requireNonNull(reader).read().get()[0]);
    }
  }
}
