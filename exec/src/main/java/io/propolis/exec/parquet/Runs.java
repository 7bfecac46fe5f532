package io.propolis.exec.parquet;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.apache.parquet.io.ParquetDecodingException;

/**
 * Decodes Parquet's hybrid of repeated and bit-packed runs, in which levels and dictionary ids are
 * stored. Parquet's own decoder allocates objects for each run.
 */
final class Runs {
  /** A multiple of eight, so that each piece of a packed run ends with a byte. */
  private static final int PIECE = 256;

  private final int[] decoded = new int[PIECE];
  private ByteBuffer data = ByteBuffer.allocate(0);
  private int width;
  private int at;
  private int end;
  private long runLeft;
  private boolean isPacked;
  private int repeated;

  /** Takes the runs of a page, and the bits of each value. */
  void start(ByteBuffer runs, int bits) {
    data = runs.order(ByteOrder.LITTLE_ENDIAN);
    width = bits;
    at = 0;
    end = 0;
    isPacked = false;
    repeated = 0;
    // Values without bits need not be stored.
    runLeft = bits == 0 ? Long.MAX_VALUE : 0;
  }

  int next() {
    if (at == end) {
      decodePiece();
    }
    return decoded[at++];
  }

  /** Fills the start of an array with the next values. */
  void next(int[] into, int count) {
    for (int filled = 0; filled < count; ) {
      if (at == end) {
        decodePiece();
      }
      int taken = Math.min(count - filled, end - at);
      System.arraycopy(decoded, at, into, filled, taken);
      at += taken;
      filled += taken;
    }
  }

  private void decodePiece() {
    while (runLeft == 0) {
      startRun();
    }
    at = 0;
    end = (int) Math.min(PIECE, runLeft);
    runLeft -= end;
    if (isPacked) {
      unpack();
    } else {
      Arrays.fill(decoded, 0, end, repeated);
    }
  }

  private void startRun() {
    long header = 0;
    for (int shift = 0, next = 0x80; next >= 0x80; shift += 7) {
      next = data.get() & 0xFF;
      header |= (long) (next & 0x7F) << shift;
    }
    if (header >>> Integer.SIZE != 0) {
      throw new ParquetDecodingException("a run is too long");
    }
    isPacked = (header & 1) == 1;
    runLeft = (header >>> 1) * (isPacked ? Byte.SIZE : 1);
    repeated = 0;
    for (int shift = 0; !isPacked && shift < width; shift += Byte.SIZE) {
      repeated |= (data.get() & 0xFF) << shift;
    }
  }

  /** Some writers leave out the bytes that only pad the last run. */
  private void unpack() {
    long mask = (1L << width) - 1;
    int first = data.position();
    int bytes = end / Byte.SIZE * width;
    if (data.remaining() >= bytes + Long.BYTES) {
      for (int i = 0, bit = 0; i < end; i++, bit += width) {
        decoded[i] = (int) ((data.getLong(first + (bit >>> 3)) >>> (bit & 7)) & mask);
      }
      data.position(first + bytes);
      return;
    }
    long bits = 0;
    int count = 0;
    for (int i = 0; i < end; i++) {
      for (; count < width; count += Byte.SIZE) {
        bits |= (data.hasRemaining() ? data.get() & 0xFFL : 0) << count;
      }
      decoded[i] = (int) (bits & mask);
      bits >>>= width;
      count -= width;
    }
  }
}
