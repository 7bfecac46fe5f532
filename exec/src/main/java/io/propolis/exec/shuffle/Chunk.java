package io.propolis.exec.shuffle;

import io.propolis.exec.column.Buffer;
import io.propolis.exec.column.Lane;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/** Up to a batch of rows, written by column. A tag tells the reader which lanes they have. */
public final class Chunk {
  /** Takes the chunks of a {@link Partitioner}. */
  public interface Sink {
    /** The bytes are valid only during the call. */
    void accept(int bucket, Buffer chunk, int rows) throws HiveException;
  }

  /** Takes the chunks of a shuffle, one bucket after another. */
  public interface Reader {
    void read(int bucket, Buffer chunk) throws HiveException;
  }

  private Chunk() {}

  /** Replaces the bytes of a buffer by some rows. */
  public static void write(int tag, Lane[] lanes, int rows, Buffer out) {
    out.clear();
    out.putNumber(tag);
    out.putNumber(rows);
    for (Lane lane : lanes) {
      lane.encode(out);
    }
  }

  public static int takeTag(Buffer chunk) {
    return (int) chunk.takeNumber();
  }

  /** Replaces the rows of some lanes by what follows the tag, and counts them. */
  public static int takeRows(Buffer chunk, Lane[] lanes) {
    int rows = (int) chunk.takeNumber();
    for (Lane lane : lanes) {
      lane.decode(chunk, rows);
    }
    return rows;
  }
}
