package io.propolis.exec.repair;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorConverters;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorConverters.Converter;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/**
 * Has a function that counts Java's characters count Unicode's. Java takes two for a character
 * beyond U+FFFF, so each such one is swapped for a single one that no operand has, and back.
 */
public final class WholeCharacters extends RepairedFunction {
  /** From here to the surrogates, no character is special to a function. */
  private static final int FIRST_STAND_IN = 0x3400;

  private final transient Map<Integer, Converter> texts = new TreeMap<>();
  private final transient Map<Integer, Integer> originals = new HashMap<>();

  @Override
  ObjectInspector inspect(int position, ObjectInspector operand) {
    if (!operand.getTypeName().matches("string|(var)?char.*")) {
      return operand;
    }
    ObjectInspector text = PrimitiveObjectInspectorFactory.writableStringObjectInspector;
    texts.put(position, ObjectInspectorConverters.getConverter(operand, text));
    return text;
  }

  @Override
  @Nullable Object @Nullable [] prepare(DeferredObject[] operands) throws HiveException {
    boolean hasPair = false;
    for (Map.Entry<Integer, Converter> it : texts.entrySet()) {
      hasPair |= hasPair((Text) it.getValue().convert(operands[it.getKey()].get()));
    }
    if (!hasPair) {
      return null;
    }
    @Nullable Object[] values = new Object[operands.length];
    BitSet used = new BitSet();
    for (int i = 0; i < values.length; i++) {
      Converter toText = texts.get(i);
      values[i] = toText == null ? operands[i].get() : toText.convert(operands[i].get());
      if (toText != null) {
        String.valueOf(values[i]).chars().forEach(used::set);
      }
    }
    originals.clear();
    Map<Integer, Integer> standIns = new HashMap<>();
    for (int position : texts.keySet()) {
      values[position] =
          swap(
              values[position],
              it ->
                  Character.isBmpCodePoint(it)
                      ? it
                      : standIns.computeIfAbsent(it, pair -> standInFor(pair, used)));
    }
    return values;
  }

  /** A text of over 40,000 different characters keeps the rest of its pairs. */
  private int standInFor(int character, BitSet used) {
    int free = used.nextClearBit(FIRST_STAND_IN);
    if (free >= Character.MIN_SURROGATE) {
      return character;
    }
    used.set(free);
    originals.put(free, character);
    return free;
  }

  /** UTF-8 starts a character of four bytes with the bits 11110. */
  private static boolean hasPair(@Nullable Text text) {
    if (text != null) {
      byte[] bytes = text.getBytes();
      for (int i = 0; i < text.getLength(); i++) {
        if ((bytes[i] & 0xF8) == 0xF0) {
          return true;
        }
      }
    }
    return false;
  }

  @Override
  @Nullable Object finish(@Nullable Object result) {
    return swap(result, it -> originals.getOrDefault(it, it));
  }

  private static @Nullable Object swap(@Nullable Object value, IntUnaryOperator change) {
    if (!(value instanceof Text)) {
      return value;
    }
    int[] characters = value.toString().codePoints().map(change).toArray();
    return new Text(new String(characters, 0, characters.length));
  }
}
