package io.propolis.exec.shuffle;

import io.propolis.exec.column.Buffer;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** How much a task has sent to each partition of a reducer. It tells no value. */
public final class Loads {
  /** Tez's own reports to a vertex's manager are Protocol Buffers, which never start with zero. */
  private static final int MARK = 0;

  /**
   * A row is work even if it packs into no bytes. Hive's own shuffle spends about as many on it.
   */
  private static final int BYTES_PER_ROW = 16;

  private Loads() {}

  static long of(int bytes, int rows) {
    return bytes + (long) BYTES_PER_ROW * rows;
  }

  public static ByteBuffer write(long[] loads) {
    Buffer report = new Buffer();
    report.putNumber(MARK);
    Arrays.stream(loads).forEach(report::putNumber);
    return ByteBuffer.wrap(report.data, 0, report.limit);
  }

  /** Adds a report to some sums, unless it is one of Tez's own. */
  public static void add(ByteBuffer payload, long[] sums) {
    Buffer report = new Buffer();
    report.extend(payload.remaining());
    payload.duplicate().get(report.data, 0, report.limit);
    if (report.hasMore() && report.takeNumber() == MARK) {
      Arrays.setAll(sums, i -> sums[i] + report.takeNumber());
    }
  }
}
