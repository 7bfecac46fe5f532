package io.propolis.exec.parquet;

import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.Optional;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.expressions.StringExpr;
import org.apache.hadoop.hive.serde2.typeinfo.BaseCharTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.parquet.column.Dictionary;
import org.apache.parquet.io.ParquetDecodingException;
import org.apache.parquet.schema.PrimitiveType;

/**
 * STRING, VARCHAR and CHAR. A vector refers to the page or the dictionary. As in Hive's reader,
 * text is cut to its type's length, and a CHAR keeps the blanks that it was written with.
 */
final class TextDecoder implements FlatColumn.Decoder {
  private final int maxCharacters;
  private final byte[][] arrays = new byte[FlatColumn.STEP][];
  private final int[] starts = new int[FlatColumn.STEP];
  private final int[] lengths = new int[FlatColumn.STEP];
  private byte[][] entries = {};

  private TextDecoder(int maxCharacters) {
    this.maxCharacters = maxCharacters;
  }

  /** Returns nothing unless the file and the table both have text. */
  static Optional<FlatColumn.Decoder> of(PrimitiveType field, TypeInfo type) {
    boolean isCut = type instanceof BaseCharTypeInfo;
    return (isCut || type.getTypeName().equals("string")) && Values.isDirect(field, "string")
        ? Optional.of(
            new TextDecoder(isCut ? ((BaseCharTypeInfo) type).getLength() : Integer.MAX_VALUE))
        : Optional.empty();
  }

  @Override
  public void learn(Dictionary dictionary) {
    entries = new byte[dictionary.getMaxId() + 1][];
    for (int id = 0; id < entries.length; id++) {
      entries[id] = dictionary.decodeToBinary(id).getBytes();
    }
  }

  @Override
  public void lookUp(int[] ids, int count) {
    for (int i = 0; i < count; i++) {
      take(i, entries[ids[i]]);
    }
  }

  private void take(int index, byte[] text) {
    arrays[index] = text;
    starts[index] = 0;
    lengths[index] = text.length;
  }

  @Override
  public void decode(Pages pages, int count) {
    ByteBuffer plain = pages.plain;
    for (int i = 0; i < count; i++) {
      if (plain == null) {
        take(i, Objects.requireNonNull(pages.values).readBytes().getBytes());
        continue;
      }
      lengths[i] = plain.getInt();
      if (lengths[i] < 0 || lengths[i] > plain.remaining()) {
        throw new ParquetDecodingException("a text is longer than its page");
      }
      arrays[i] = plain.array();
      starts[i] = plain.arrayOffset() + plain.position();
      plain.position(plain.position() + lengths[i]);
    }
  }

  @Override
  public void store(ColumnVector vector, int[] rows, int count) {
    BytesColumnVector texts = (BytesColumnVector) vector;
    for (int i = 0; i < count; i++) {
      int length =
          lengths[i] > maxCharacters
              ? StringExpr.truncate(arrays[i], starts[i], lengths[i], maxCharacters)
              : lengths[i];
      texts.setRef(rows[i], arrays[i], starts[i], length);
    }
  }
}
