package io.propolis.exec.repair;

import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.BinaryObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.StringObjectInspector;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a function from reading past the end of a value. Hive uses one buffer for many rows, and
 * some functions take all of it for a BINARY, or its first byte for that of an empty string.
 */
public final class ExactBytes extends RepairedFunction {
  private final transient Map<Integer, PrimitiveObjectInspector> buffers = new TreeMap<>();

  @Override
  ObjectInspector inspect(int position, ObjectInspector operand) {
    if (!(operand instanceof BinaryObjectInspector || operand instanceof StringObjectInspector)) {
      return operand;
    }
    PrimitiveObjectInspector bytes = (PrimitiveObjectInspector) operand;
    buffers.put(position, bytes);
    return PrimitiveObjectInspectorFactory.getPrimitiveWritableObjectInspector(bytes.getTypeInfo());
  }

  @Override
  @Nullable Object @Nullable [] prepare(DeferredObject[] operands) throws HiveException {
    @Nullable Object[] values = new Object[operands.length];
    boolean hasExcess = false;
    for (int i = 0; i < values.length; i++) {
      PrimitiveObjectInspector bytes = buffers.get(i);
      Object value =
          bytes == null ? operands[i].get() : bytes.getPrimitiveWritableObject(operands[i].get());
      values[i] = bytes != null && hasExcess(value) ? exactCopy(value) : value;
      hasExcess |= values[i] != value;
    }
    return hasExcess ? values : null;
  }

  private static boolean hasExcess(@Nullable Object value) {
    return value instanceof BytesWritable
        ? ((BytesWritable) value).getCapacity() > ((BytesWritable) value).getLength()
        : value != null && ((Text) value).getLength() == 0;
  }

  private static Object exactCopy(@Nullable Object value) {
    return value instanceof BytesWritable
        ? new BytesWritable(((BytesWritable) value).copyBytes())
        : new Text();
  }
}
