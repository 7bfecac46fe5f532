package io.propolis.sandbox.hive;

import org.apache.hadoop.hive.io.HiveIOExceptionHandler;
import org.apache.hadoop.hive.io.HiveIOExceptionNextHandleResult;
import org.apache.hadoop.hive.ql.io.IOContextMap;
import org.apache.hadoop.mapred.RecordReader;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a failed read from spoiling later tasks. Hive notes the failure in a static context, found
 * by the vertex's name, and never takes the note back: on a cluster, the container ends with the
 * task. Here every later task of that name would close its operators as if aborted, drop the rows
 * that they hold, and report success.
 */
public final class ReadFailureCleaner implements HiveIOExceptionHandler {
  @Override
  public @Nullable RecordReader<?, ?> handleRecordReaderCreationException(Exception failure) {
    return null;
  }

  /** Leaves the failure unhandled. The failing task keeps its context; the next gets a new one. */
  @Override
  public void handleRecorReaderNextException(
      Exception failure, HiveIOExceptionNextHandleResult result) {
    IOContextMap.clear();
  }
}
