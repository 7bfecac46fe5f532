package io.propolis.exec.column;

import java.util.Arrays;

/**
 * One flat array of a column's values, which grows at the end. A column takes one lane or two; see
 * {@link Codec}. A NULL is stored as zero or as no bytes, so that loops need not test for it.
 */
public abstract class Lane {
  /** The most rows that are handled at once, as in one of Hive's batches. */
  public static final int BATCH = 1024;

  public int size;

  /** As long as the values. All false unless {@link #mayHaveNulls}. */
  public boolean[] nulls = new boolean[0];

  public boolean mayHaveNulls;

  /** Returns an empty lane of the same kind. */
  public abstract Lane sibling();

  /** Returns the memory that its rows take, without the room that it has reserved. */
  public abstract long bytes();

  /** Mixes some rows into their hashes, which start at index zero. */
  abstract void hashValues(int from, int count, long[] hashes);

  /** Marks each listed row whose value is not that of its partner in another lane. */
  abstract void compareValues(int[] rows, int count, Lane other, int[] partners, boolean[] differs);

  abstract void reserveValues(int capacity);

  abstract void appendValues(Lane source, int from, int count);

  abstract void gatherValues(Lane source, int[] rows, int from, int count);

  abstract void appendZeros(int count);

  abstract void encodeValues(Buffer out);

  abstract void decodeValues(Buffer in, int count);

  abstract void putValue(int row, Buffer out);

  abstract void takeValue(Buffer in);

  /** Makes room for more rows. */
  public final void reserve(int more) {
    if (size + more > nulls.length) {
      nulls = Arrays.copyOf(nulls, Buffer.grown(nulls.length, (long) size + more));
      reserveValues(nulls.length);
    }
  }

  public final void clear() {
    if (mayHaveNulls) {
      Arrays.fill(nulls, 0, size, false);
    }
    mayHaveNulls = false;
    size = 0;
  }

  /** Appends NULLs, or else zeros or empty values. */
  public final void pad(int count, boolean isNull) {
    reserve(count);
    appendZeros(count);
    if (isNull) {
      Arrays.fill(nulls, size, size + count, true);
      mayHaveNulls = true;
    }
    size += count;
  }

  /** Appends a range of another lane's rows. */
  public final void append(Lane source, int from, int count) {
    reserve(count);
    appendValues(source, from, count);
    if (source.mayHaveNulls) {
      System.arraycopy(source.nulls, from, nulls, size, count);
      mayHaveNulls = true;
    }
    size += count;
  }

  /** Appends the rows of another lane that a range of a list names. */
  public final void gather(Lane source, int[] rows, int from, int count) {
    reserve(count);
    gatherValues(source, rows, from, count);
    if (source.mayHaveNulls) {
      boolean any = mayHaveNulls;
      for (int i = 0; i < count; i++) {
        nulls[size + i] = source.nulls[rows[from + i]];
        any |= nulls[size + i];
      }
      mayHaveNulls = any;
    }
    size += count;
  }

  final void hash(int from, int count, long[] hashes) {
    for (int i = 0; mayHaveNulls && i < count; i++) {
      hashes[i] += nulls[from + i] ? 0x2545F4914F6CDD1DL : 0;
    }
    hashValues(from, count, hashes);
  }

  /** Marks each listed row that differs from its partner in another lane. NULL equals NULL. */
  public final void compare(int[] rows, int count, Lane other, int[] partners, boolean[] differs) {
    compareValues(rows, count, other, partners, differs);
    for (int i = 0; (mayHaveNulls || other.mayHaveNulls) && i < count; i++) {
      differs[i] |= nulls[rows[i]] != other.nulls[partners[rows[i]]];
    }
  }

  /** Writes all rows, of which there are from one to {@link #BATCH}. */
  public final void encode(Buffer out) {
    out.putNumber(mayHaveNulls ? 1 : 0);
    if (mayHaveNulls) {
      int at = out.extend((size + 7) >> 3);
      Arrays.fill(out.data, at, out.limit, (byte) 0);
      for (int i = 0; i < size; i++) {
        out.data[at + (i >> 3)] |= (byte) (nulls[i] ? 1 << (i & 7) : 0);
      }
    }
    encodeValues(out);
  }

  /** Replaces all rows by those that {@link #encode} wrote. */
  public final void decode(Buffer in, int count) {
    clear();
    reserve(count);
    mayHaveNulls = in.takeNumber() != 0;
    if (mayHaveNulls) {
      int at = in.skip((count + 7) >> 3);
      for (int i = 0; i < count; i++) {
        nulls[i] = (in.data[at + (i >> 3)] & 1 << (i & 7)) != 0;
      }
    }
    decodeValues(in, count);
    size = count;
  }

  /** Writes one row, as a part of a nested value. Equal rows give equal bytes. */
  public final void put(int row, Buffer out) {
    out.putNumber(nulls[row] ? 1 : 0);
    if (!nulls[row]) {
      putValue(row, out);
    }
  }

  /** Appends a row that {@link #put} wrote. */
  final void take(Buffer in) {
    if (in.takeNumber() == 0) {
      takeValue(in);
    } else {
      pad(1, true);
    }
  }
}
