package io.propolis.exec.parquet;

import io.propolis.exec.column.RowBatch;
import java.util.Collections;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.io.parquet.serde.ArrayWritableObjectInspector;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.StructTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.apache.hadoop.io.Writable;
import org.jspecify.annotations.Nullable;

/** Puts the objects of Hive's row reader into vectors, as Parquet's SerDe would show them. */
final class Writables {
  private final RowBatch rows;
  private final ObjectInspector inspector;

  Writables(TypeInfo type) throws HiveException {
    rows = new RowBatch(Collections.singletonList(type));
    inspector =
        new ArrayWritableObjectInspector(rowOf("value", type))
            .getAllStructFieldRefs()
            .get(0)
            .getFieldObjectInspector();
  }

  static StructTypeInfo rowOf(String name, TypeInfo type) {
    return (StructTypeInfo)
        TypeInfoFactory.getStructTypeInfo(
            Collections.singletonList(name), Collections.singletonList(type));
  }

  void set(ColumnVector vector, int place, @Nullable Writable value) {
    rows.batch.cols[0] = vector;
    rows.batch.size = place;
    rows.set(0, value, inspector);
  }
}
