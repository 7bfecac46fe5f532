package io.propolis.exec.function;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.propolis.exec.column.Buffer;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.jspecify.annotations.Nullable;

/** {@code concat} and {@code concat_ws}, which copy bytes. */
final class Concatenation {
  private final Buffer text = new Buffer();

  private Concatenation() {}

  /** Hive has vectorized code for two strings, and for nothing else. */
  static @Nullable Shortcut plain(Call call) {
    List<Operand> parts = call.operands;
    if (call.takes(Kind.TEXT, Kind.TEXT)
        || !parts.stream().allMatch(it -> it.is(Kind.TEXT) || it.is(Kind.INTEGER))) {
      return null;
    }
    Concatenation joined = new Concatenation();
    return (row, result) -> {
      joined.text.clear();
      for (Operand part : parts) {
        if (!joined.add(part, row)) {
          return false;
        }
      }
      return result.set(row, joined.text);
    };
  }

  /** A NULL is skipped with its separator, and an empty array without. */
  static @Nullable Shortcut separated(Call call) {
    Operand separator = call.get(0);
    List<Operand> parts = call.operands.subList(1, call.operands.size());
    if (!separator.is(Kind.FIXED_TEXT)
        || !parts.stream().allMatch(it -> it.is(Kind.TEXT) || it.is(Kind.TEXTS))) {
      return null;
    }
    Concatenation joined = new Concatenation();
    return (Shortcut.OfNulls)
        (row, result) -> {
          joined.text.clear();
          boolean isFirst = true;
          for (Operand part : parts) {
            if (part.isNull(row)) {
              continue;
            }
            if (!isFirst) {
              joined.add(separator, row);
            }
            isFirst = false;
            if (!(part.is(Kind.TEXT)
                ? joined.add(part, row)
                : joined.addElements(part, row, separator))) {
              return false;
            }
          }
          return result.set(row, joined.text);
        };
  }

  private boolean add(Operand part, int row) {
    if (!part.is(Kind.TEXT)) {
      byte[] digits = Long.toString(part.number(row)).getBytes(US_ASCII);
      put(digits, 0, digits.length);
      return true;
    }
    put(part.bytes(row), part.start(row), part.length(row));
    return part.isUtf8(row);
  }

  /** Leaves an array with a NULL to Hive, which spells that out. */
  private boolean addElements(Operand part, int row, Operand separator) {
    ListColumnVector lists = part.lists();
    BytesColumnVector elements = (BytesColumnVector) lists.child;
    for (int i = 0; i < lists.lengths[part.at(row)]; i++) {
      int at = elements.isRepeating ? 0 : (int) lists.offsets[part.at(row)] + i;
      if ((!elements.noNulls && elements.isNull[at]) || !Operand.isUtf8(elements, at)) {
        return false;
      }
      if (i > 0) {
        add(separator, row);
      }
      put(elements.vector[at], elements.start[at], elements.length[at]);
    }
    return true;
  }

  /** An empty string may have no array. */
  private void put(byte[] bytes, int start, int length) {
    if (length > 0) {
      text.put(bytes, start, length);
    }
  }
}
