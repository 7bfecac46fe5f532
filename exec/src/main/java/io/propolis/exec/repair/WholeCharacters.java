package io.propolis.exec.repair;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/**
 * Has a function that counts Java's characters count Unicode's. Java takes two for a character
 * beyond U+FFFF, so each such one is swapped for a single one that no operand has, and back.
 */
public final class WholeCharacters extends RepairedTextFunction {
  /** From here to the surrogates, no character is special to a function. */
  private static final int FIRST_STAND_IN = 0x3400;

  private final transient Map<Integer, Integer> originals = new HashMap<>();

  @Override
  @Nullable Object @Nullable [] prepare(DeferredObject[] operands) throws HiveException {
    if (!hasText(operands, WholeCharacters::hasPair)) {
      return null;
    }
    BitSet used = new BitSet();
    for (Object value : changeTexts(operands, it -> it)) {
      String.valueOf(value).chars().forEach(used::set);
    }
    originals.clear();
    Map<Integer, Integer> standIns = new HashMap<>();
    IntUnaryOperator toSingle =
        it ->
            Character.isBmpCodePoint(it)
                ? it
                : standIns.computeIfAbsent(it, pair -> standInFor(pair, used));
    return changeTexts(operands, text -> swap(text, toSingle));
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
  private static boolean hasPair(Text text) {
    byte[] bytes = text.getBytes();
    for (int i = 0; i < text.getLength(); i++) {
      if ((bytes[i] & 0xF8) == 0xF0) {
        return true;
      }
    }
    return false;
  }

  @Override
  @Nullable Object finish(@Nullable Object result) {
    return result instanceof Text
        ? swap((Text) result, it -> originals.getOrDefault(it, it))
        : result;
  }

  private static Text swap(Text text, IntUnaryOperator change) {
    int[] characters = text.toString().codePoints().map(change).toArray();
    return new Text(new String(characters, 0, characters.length));
  }
}
