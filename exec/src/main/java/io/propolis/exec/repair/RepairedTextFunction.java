package io.propolis.exec.repair;

import java.util.Arrays;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorConverters;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorConverters.Converter;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/** A {@link RepairedFunction} that changes only the operands that are text. */
abstract class RepairedTextFunction extends RepairedFunction {
  /** For each operand that is text, what gives it as Hadoop's. */
  private transient @Nullable Converter[] toText = {};

  @Override
  final ObjectInspector inspect(int position, ObjectInspector operand) {
    toText = Arrays.copyOf(toText, position + 1);
    if (!operand.getTypeName().matches("string|(var)?char.*")) {
      return operand;
    }
    ObjectInspector text = PrimitiveObjectInspectorFactory.writableStringObjectInspector;
    toText[position] = ObjectInspectorConverters.getConverter(operand, text);
    return text;
  }

  /** Returns null for a NULL, and for an operand of another type. */
  private @Nullable Text textAt(DeferredObject[] operands, int position) throws HiveException {
    Converter converter = toText[position];
    return converter == null ? null : (Text) converter.convert(operands[position].get());
  }

  final boolean hasText(DeferredObject[] operands, Predicate<Text> kind) throws HiveException {
    for (int i = 0; i < operands.length; i++) {
      Text text = textAt(operands, i);
      if (text != null && kind.test(text)) {
        return true;
      }
    }
    return false;
  }

  /** Returns all operands, with each text changed. */
  final @Nullable Object[] changeTexts(
      DeferredObject[] operands, Function<Text, @Nullable Text> change) throws HiveException {
    @Nullable Object[] values = new Object[operands.length];
    for (int i = 0; i < values.length; i++) {
      Text text = textAt(operands, i);
      values[i] = toText[i] == null ? operands[i].get() : text == null ? null : change.apply(text);
    }
    return values;
  }
}
