package io.propolis.exec.orc;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import org.apache.orc.OrcProto;
import org.apache.orc.impl.InStream;
import org.apache.orc.impl.PositionProvider;
import org.apache.orc.impl.StreamName;
import org.apache.orc.impl.reader.StripePlanner;
import org.jspecify.annotations.Nullable;

/**
 * One stream of a column, in an array. It asks ORC for more only when a byte is needed: where row
 * groups are skipped, the bytes after them may not have been fetched.
 */
final class Bytes extends InputStream {
  /** The most bytes that can be asked for at once. A run of 512 longs takes half of it. */
  static final int CAPACITY = 8192;

  private static final long STOP_BITS = 0x8080808080808080L;

  /** A long can be loaded at any byte. */
  private final byte[] array = new byte[CAPACITY + Long.BYTES];

  private final ByteBuffer longs = ByteBuffer.wrap(array);
  private @Nullable InStream stream;
  private int position;
  private int limit;

  /** Turns to a stream of the planner's stripe. A writer may leave out one that is empty. */
  void open(StripePlanner stripe, int column, OrcProto.Stream.Kind kind) throws IOException {
    stream = stripe.getStream(new StreamName(column, kind));
    position = 0;
    limit = 0;
  }

  void seek(PositionProvider index) throws IOException {
    stream().seek(index);
    position = 0;
    limit = 0;
  }

  private InStream stream() throws EOFException {
    if (stream == null) {
      throw new EOFException("A stream of an ORC column is missing");
    }
    return stream;
  }

  private void require(int count) throws IOException {
    if (limit - position < count) {
      System.arraycopy(array, position, array, 0, limit - position);
      limit -= position;
      position = 0;
      while (limit < count) {
        limit += readSome(array, limit, CAPACITY - limit);
      }
    }
  }

  private int readSome(byte[] into, int offset, int length) throws IOException {
    int count = stream().read(into, offset, length);
    if (count < 0) {
      throw new EOFException("Read past the end of " + stream);
    }
    return count;
  }

  @Override
  public int read() throws IOException {
    require(1);
    return array[position++] & 0xff;
  }

  /** Reads all the bytes that are asked for. */
  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    int done = Math.min(length, limit - position);
    System.arraycopy(array, position, into, offset, done);
    position += done;
    while (done < length) {
      done += readSome(into, offset + done, length - done);
    }
    return length;
  }

  /** Reads an integer of one to eight bytes, the highest first. */
  long bigEndian(int bytes) throws IOException {
    require(bytes);
    position += bytes;
    return longs.getLong(position - bytes) >>> (Long.SIZE - bytes * Byte.SIZE);
  }

  /** Reads values of so many bits each. ORC has no width between 56 and 64. */
  void unpack(long[] into, int from, int count, int width) throws IOException {
    int bytes = (count * width + 7) >>> 3;
    require(bytes);
    int drop = Long.SIZE - width;
    for (int i = 0, bit = position << 3; i < count; i++, bit += width) {
      into[from + i] = longs.getLong(bit >>> 3) << (bit & 7) >>> drop;
    }
    position += bytes;
  }

  /** Reads an integer of seven bits a byte, the lowest first. */
  long varint() throws IOException {
    long value = 0;
    for (int shift = 0; ; shift += 7) {
      long next = read();
      value |= (next & 0x7f) << shift;
      if (next < 0x80) {
        return value;
      }
    }
  }

  /** Reads signed varints. Their lengths vary at random, so it takes no branch on them. */
  void signedVarints(long[] into, int count) throws IOException {
    int at = position;
    for (int i = 0; i < count; i++) {
      long word = Long.reverseBytes(longs.getLong(at));
      long stops = ~word & STOP_BITS;
      int end = at + ((Long.numberOfTrailingZeros(stops) + 1) >>> 3);
      if (stops == 0 || end > limit) {
        position = at;
        into[i] = signed(varint());
        at = position;
      } else {
        word &= (stops ^ (stops - 1)) & ~STOP_BITS;
        word = (word & 0x007f007f007f007fL) | ((word & 0x7f007f007f007f00L) >>> 1);
        word = (word & 0x00003fff00003fffL) | ((word & 0x3fff00003fff0000L) >>> 2);
        into[i] = signed((word & 0x0fffffffL) | ((word >>> 32) << 28));
        at = end;
      }
    }
    position = at;
  }

  /** Reads doubles, whose lowest byte comes first. */
  void doubles(double[] into, int count) throws IOException {
    for (int i = 0; i < count; i++) {
      require(Double.BYTES);
      into[i] = Double.longBitsToDouble(Long.reverseBytes(longs.getLong(position)));
      position += Double.BYTES;
    }
  }

  /** Undoes the zigzag encoding, which has the sign in the lowest bit. */
  static long signed(long zigzag) {
    return (zigzag >>> 1) ^ -(zigzag & 1);
  }
}
