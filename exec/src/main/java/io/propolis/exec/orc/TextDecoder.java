package io.propolis.exec.orc;

import java.io.IOException;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.expressions.StringExpr;
import org.apache.orc.OrcProto;
import org.apache.orc.impl.PositionProvider;
import org.apache.orc.impl.reader.StripePlanner;

/** STRING, VARCHAR and CHAR. A stripe has the values in order, or a dictionary and its keys. */
final class TextDecoder implements Decoder {
  private static final int DICTIONARY_STEP = 1024;

  private final Bytes text = new Bytes();
  private final Integers lengths = new Integers(false);
  private final Integers keys = new Integers(false);
  private final int maxCharacters;
  private final boolean isPadded;
  private long[] numbers = new long[DICTIONARY_STEP];
  private boolean hasDictionary;
  private int unreadEntries;
  private byte[] dictionary = {};
  private int[] entryStart = {};
  private int[] entryLength = {};

  TextDecoder(int maxCharacters, boolean isPadded) {
    this.maxCharacters = maxCharacters;
    this.isPadded = isPadded;
  }

  @Override
  public void open(StripePlanner stripe, int column) throws IOException {
    OrcProto.ColumnEncoding encoding = stripe.getEncoding(column);
    hasDictionary = encoding.getKind() == OrcProto.ColumnEncoding.Kind.DICTIONARY_V2;
    unreadEntries = hasDictionary ? encoding.getDictionarySize() : 0;
    dictionary = new byte[0];
    lengths.open(stripe, column, OrcProto.Stream.Kind.LENGTH);
    if (hasDictionary) {
      text.open(stripe, column, OrcProto.Stream.Kind.DICTIONARY_DATA);
      keys.open(stripe, column, OrcProto.Stream.Kind.DATA);
    } else {
      text.open(stripe, column, OrcProto.Stream.Kind.DATA);
    }
  }

  @Override
  public void seek(PositionProvider index) throws IOException {
    if (hasDictionary) {
      keys.seek(index);
    } else {
      text.seek(index);
      lengths.seek(index);
    }
  }

  @Override
  public void read(ColumnVector vector, int rows, int values) throws IOException {
    if (numbers.length < rows) {
      numbers = new long[rows];
    }
    if (hasDictionary) {
      lookUp((BytesColumnVector) vector, rows, values);
    } else {
      readInOrder((BytesColumnVector) vector, rows, values);
    }
  }

  private void lookUp(BytesColumnVector vector, int rows, int values) throws IOException {
    if (unreadEntries > 0) {
      readDictionary(unreadEntries);
      unreadEntries = 0;
    }
    keys.read(numbers, values);
    vector.isRepeating = values == rows && Decoder.areEqual(numbers, rows);
    for (int row = 0, value = 0; row < rows; row++) {
      if (vector.isNull[row]) {
        vector.setRef(row, dictionary, 0, 0);
      } else {
        int key = (int) numbers[value++];
        vector.setRef(row, dictionary, entryStart[key], entryLength[key]);
      }
    }
  }

  private void readDictionary(int entries) throws IOException {
    entryStart = new int[entries];
    entryLength = new int[entries];
    int size = 0;
    for (int from = 0; from < entries; from += DICTIONARY_STEP) {
      int count = Math.min(DICTIONARY_STEP, entries - from);
      lengths.read(numbers, count);
      for (int i = 0; i < count; i++) {
        entryStart[from + i] = size;
        entryLength[from + i] = (int) numbers[i];
        size = Math.toIntExact(size + numbers[i]);
      }
    }
    dictionary = readText(size);
    for (int i = 0; i < entries; i++) {
      entryLength[i] = fitted(dictionary, entryStart[i], entryLength[i]);
    }
  }

  /** Each batch gets an array of its own, as from ORC: an operator may keep a reference to it. */
  private void readInOrder(BytesColumnVector vector, int rows, int values) throws IOException {
    lengths.read(numbers, values);
    long size = 0;
    for (int i = 0; i < values; i++) {
      size += numbers[i];
    }
    byte[] all = readText(Math.toIntExact(size));
    for (int row = 0, value = 0, start = 0; row < rows; row++) {
      int length = vector.isNull[row] ? 0 : (int) numbers[value++];
      vector.setRef(row, all, start, fitted(all, start, length));
      start += length;
    }
  }

  private byte[] readText(int size) throws IOException {
    byte[] bytes = new byte[size];
    text.read(bytes, 0, size);
    return bytes;
  }

  /** Returns the length of a value once it is cut to its type, and a CHAR has lost its blanks. */
  private int fitted(byte[] bytes, int start, int length) {
    int end = length;
    if (length > maxCharacters) {
      end = StringExpr.truncate(bytes, start, length, maxCharacters);
    }
    while (isPadded && end > 0 && bytes[start + end - 1] == ' ') {
      end--;
    }
    return end;
  }

  @Override
  public void readNulls(ColumnVector vector) {
    ((BytesColumnVector) vector).setRef(0, dictionary, 0, 0);
  }

  @Override
  public ColumnVector scratch() {
    return new BytesColumnVector();
  }
}
