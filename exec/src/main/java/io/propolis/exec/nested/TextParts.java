package io.propolis.exec.nested;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTF;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/** Cuts named parts out of a text by a function of Hive's that gives one row for each. */
class TextParts implements Generator {
  /** The function's first argument. */
  final Text text = new Text();

  private final GenericUDTF function;
  private final Object[] arguments;
  private @Nullable Object[] parts = new Object[0];
  private BytesColumnVector texts = new BytesColumnVector(0);

  TextParts(GenericUDTF function, List<String> names) throws HiveException {
    this.function = function;
    List<Object> values = new ArrayList<>(Collections.singleton(text));
    names.forEach(name -> values.add(new Text(name)));
    arguments = values.toArray();
    ObjectInspector string = PrimitiveObjectInspectorFactory.writableStringObjectInspector;
    function.initialize(
        ObjectInspectorFactory.getStandardStructObjectInspector(
            Collections.nCopies(values.size(), "text"),
            Collections.nCopies(values.size(), string)));
    function.setCollector(row -> parts = (Object[]) row);
  }

  @Override
  public final void start(@Nullable ColumnVector[] arguments) {
    texts = (BytesColumnVector) Objects.requireNonNull(arguments[0]);
  }

  @Override
  public final int count(int row) {
    return 1;
  }

  @Override
  public final void fill(int[] rows, int[] positions, int size, Gather[] columns)
      throws HiveException {
    BytesColumnVector[] outputs = new BytesColumnVector[columns.length];
    for (int i = 0; i < columns.length; i++) {
      outputs[i] = (BytesColumnVector) columns[i].target;
      outputs[i].initBuffer();
    }
    for (int i = 0; i < size; i++) {
      int place = Gather.placeOf(texts, rows[i]);
      if (place == Gather.NONE || texts.length[place] == 0) {
        for (BytesColumnVector output : outputs) {
          setNull(output, i);
        }
      } else {
        cut(texts.vector[place], texts.start[place], texts.length[place], outputs, i);
      }
    }
  }

  /** Writes the parts of one text into a row. */
  void cut(byte[] data, int start, int length, BytesColumnVector[] outputs, int row)
      throws HiveException {
    text.set(data, start, length);
    callFunction();
    for (int i = 0; i < outputs.length; i++) {
      copyPart(i, outputs[i], row);
    }
  }

  final void callFunction() throws HiveException {
    function.process(arguments);
  }

  /** Writes one result of the last call. */
  final void copyPart(int index, BytesColumnVector output, int row) {
    Text part = (Text) parts[index];
    if (part == null) {
      setNull(output, row);
    } else {
      output.setVal(row, part.getBytes(), 0, part.getLength());
    }
  }

  static void setNull(ColumnVector output, int row) {
    output.isNull[row] = true;
    output.noNulls = false;
  }
}
