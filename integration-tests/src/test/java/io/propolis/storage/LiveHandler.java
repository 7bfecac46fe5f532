package io.propolis.storage;

import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.hive.ql.metadata.DefaultStorageHandler;
import org.apache.hadoop.mapred.JobConf;

/**
 * A table of two INT columns that never stands still, like one in HBase or Kafka. Read number n
 * sees the rows (1, n) and (n + 1, n).
 */
public final class LiveHandler extends DefaultStorageHandler {
  static final AtomicInteger READS = new AtomicInteger();

  /** Counts a read whenever a scan is split. */
  public static final class Format extends LiteralRows {
    @Override
    String rows(JobConf job) {
      int read = READS.incrementAndGet();
      return "1,%d %d,%d".formatted(read, read + 1, read);
    }
  }

  @Override
  public Class<Format> getInputFormatClass() {
    return Format.class;
  }
}
