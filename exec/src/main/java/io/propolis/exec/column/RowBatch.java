package io.propolis.exec.column;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.exec.vector.VectorAssignRow;
import org.apache.hadoop.hive.ql.exec.vector.VectorExtractRow;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedBatchUtil;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.jspecify.annotations.Nullable;

/** A batch that is filled or read a row at a time, for Hive's row operators and evaluators. */
public final class RowBatch {
  public final VectorizedRowBatch batch;

  private final VectorAssignRow writer = new VectorAssignRow();
  private final VectorExtractRow reader = new VectorExtractRow();
  private final Object[] values;

  public RowBatch(List<TypeInfo> types) throws HiveException {
    batch = new VectorizedRowBatch(types.size());
    Arrays.setAll(batch.cols, i -> VectorizedBatchUtil.createColumnVector(types.get(i)));
    batch.reset();
    values = new Object[types.size()];
    writer.init(types.stream().map(TypeInfo::getTypeName).collect(Collectors.toList()));
    reader.init(types.toArray(new TypeInfo[0]));
  }

  /** Returns how the values of {@link #get} are to be read. */
  public static ObjectInspector inspectorOf(TypeInfo type) {
    return TypeInfoUtils.getStandardWritableObjectInspectorFromTypeInfo(type);
  }

  /** Sets one column of the next row. The caller then raises the batch's size. */
  public void set(int column, @Nullable Object value, ObjectInspector inspector) {
    boolean isPrimitive = inspector instanceof PrimitiveObjectInspector;
    Object writable =
        value == null
            ? null
            : isPrimitive
                ? ((PrimitiveObjectInspector) inspector).getPrimitiveWritableObject(value)
                : ObjectInspectorUtils.copyToStandardObject(
                    value, inspector, ObjectInspectorUtils.ObjectInspectorCopyOption.WRITABLE);
    writer.assignRowColumn(batch, batch.size, column, writable);
  }

  /** Returns a row's values, in objects that the next call reuses. */
  public Object[] get(int row) {
    reader.extractRow(batch, row, values);
    return values;
  }
}
