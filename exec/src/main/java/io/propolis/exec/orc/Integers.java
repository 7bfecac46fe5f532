package io.propolis.exec.orc;

import java.io.IOException;
import java.util.Arrays;
import org.apache.orc.OrcProto;
import org.apache.orc.impl.PositionProvider;
import org.apache.orc.impl.reader.StripePlanner;

/** A stream in version 2 of the integer run-length encoding of ORC's specification. */
final class Integers {
  private static final int MAX_RUN = 512;
  private static final int MAX_PATCHES = 31;

  /** The widths in bits, by their code. */
  private static final int[] WIDTHS = {
    1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 26, 28,
    30, 32, 40, 48, 56, 64
  };

  private final Bytes bytes = new Bytes();
  private final boolean isSigned;
  private final long[] run = new long[MAX_RUN];
  private final long[] patches = new long[MAX_PATCHES];
  private int length;
  private int used;

  Integers(boolean isSigned) {
    this.isSigned = isSigned;
  }

  void open(StripePlanner stripe, int column, OrcProto.Stream.Kind kind) throws IOException {
    bytes.open(stripe, column, kind);
    length = 0;
    used = 0;
  }

  /** A position is the start of a run, and a count of values from there. */
  void seek(PositionProvider index) throws IOException {
    bytes.seek(index);
    length = 0;
    for (used = (int) index.getNext(); used > length; length = readRun(run, 0)) {
      used -= length;
    }
  }

  void read(long[] into, int count) throws IOException {
    int done = 0;
    while (done < count) {
      if (used < length) {
        int some = Math.min(count - done, length - used);
        System.arraycopy(run, used, into, done, some);
        used += some;
        done += some;
      } else if (count - done >= MAX_RUN) {
        done += readRun(into, done);
      } else {
        length = readRun(run, 0);
        used = 0;
      }
    }
  }

  /** Returns how many values the run has. */
  private int readRun(long[] into, int from) throws IOException {
    int header = bytes.read();
    int kind = header >>> 6;
    if (kind == 0) {
      int count = (header & 7) + 3;
      Arrays.fill(into, from, from + count, value(bytes.bigEndian((header >>> 3) + 1)));
      return count;
    }
    int code = (header >>> 1) & 31;
    int count = ((header & 1) << 8 | bytes.read()) + 1;
    if (kind == 1) {
      bytes.unpack(into, from, count, WIDTHS[code]);
      for (int i = from; isSigned && i < from + count; i++) {
        into[i] = Bytes.signed(into[i]);
      }
    } else if (kind == 2) {
      readPatched(into, from, count, WIDTHS[code]);
    } else {
      readDeltas(into, from, count, code);
    }
    return count;
  }

  private long value(long stored) {
    return isSigned ? Bytes.signed(stored) : stored;
  }

  /** The first step is signed, and gives the direction of the others. Code 0 repeats it. */
  private void readDeltas(long[] into, int from, int count, int code) throws IOException {
    long value = value(bytes.varint());
    long step = Bytes.signed(bytes.varint());
    if (code == 0) {
      for (int i = from; i < from + count; i++, value += step) {
        into[i] = value;
      }
      return;
    }
    into[from] = value;
    value += step;
    into[from + 1] = value;
    bytes.unpack(into, from + 2, count - 2, WIDTHS[code]);
    for (int i = from + 2; i < from + count; i++) {
      value += step < 0 ? -into[i] : into[i];
      into[i] = value;
    }
  }

  /** The values are offsets from a base. A list gives the high bits of the few that have any. */
  private void readPatched(long[] into, int from, int count, int width) throws IOException {
    int sizes = bytes.read();
    int list = bytes.read();
    int baseBytes = (sizes >>> 5) + 1;
    int patchWidth = WIDTHS[sizes & 31];
    long base = bytes.bigEndian(baseBytes);
    long sign = 1L << (baseBytes * Byte.SIZE - 1);
    base = (base & sign) == 0 ? base : -(base ^ sign);
    bytes.unpack(into, from, count, width);
    int patchCount = list & MAX_PATCHES;
    bytes.unpack(patches, 0, patchCount, widthFor(patchWidth + (list >>> 5) + 1));
    for (int i = 0, at = from; i < patchCount; i++) {
      at += (int) (patches[i] >>> patchWidth);
      into[at] |= (patches[i] & ((1L << patchWidth) - 1)) << width;
    }
    for (int i = from; i < from + count; i++) {
      into[i] += base;
    }
  }

  private static int widthFor(int bits) throws IOException {
    int found = Arrays.binarySearch(WIDTHS, bits);
    int code = found < 0 ? -found - 1 : found;
    if (code == WIDTHS.length) {
      throw new IOException("An ORC file is corrupt: a patch has over 64 bits");
    }
    return WIDTHS[code];
  }
}
