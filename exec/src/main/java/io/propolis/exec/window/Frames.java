package io.propolis.exec.window;

import io.propolis.exec.column.Lane;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/**
 * Finds the frame of each row of a batch. Over a whole bucket, neither the starts nor the ends ever
 * go back, and no end is before its start.
 */
final class Frames {
  final long[] starts = new long[Lane.BATCH];
  final long[] ends = new long[Lane.BATCH];
  final Frame frame;

  private final Bound start;
  private final Bound end;

  /** One of the two ends of the frames. */
  private interface Bound {
    long at(Places places, int i) throws HiveException;
  }

  Frames(Windowing windowing, Frame frame) {
    this.frame = frame;
    if (frame.startsWithPartition()) {
      start = (places, i) -> places.partitionStarts[i];
    } else if (!frame.isRange) {
      start = rows(frame.start);
    } else if (frame.start == 0) {
      start = (places, i) -> places.peerStarts[i];
    } else {
      start = new Distance(windowing, frame.start)::at;
    }
    if (frame.end == Frame.UNBOUNDED) {
      end = (places, i) -> places.partitionEnds[i];
    } else if (!frame.isRange) {
      end = rows(frame.end + 1);
    } else if (frame.end == 0) {
      end = (places, i) -> places.peerEnds[i];
    } else {
      Distance distance = new Distance(windowing, frame.end);
      end = (places, i) -> distance.isNull(places, i) ? places.peerEnds[i] : distance.at(places, i);
    }
  }

  private static Bound rows(long offset) {
    return (places, i) ->
        Math.max(
            places.partitionStarts[i],
            Math.min(places.partitionEnds[i], places.first + i + offset));
  }

  void find(Places places) throws HiveException {
    for (int i = 0; i < places.count; i++) {
      starts[i] = start.at(places, i);
      ends[i] = Math.max(starts[i], end.at(places, i));
    }
  }
}
