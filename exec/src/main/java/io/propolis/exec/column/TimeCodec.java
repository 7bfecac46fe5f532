package io.propolis.exec.column;

import org.apache.hadoop.hive.common.type.HiveIntervalDayTime;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.IntervalDayTimeColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;

/** TIMESTAMP and intervals of days, as seconds and nanoseconds. */
final class TimeCodec extends Codec {
  private static final int MILLIS_PER_SECOND = 1000;
  private static final int NANOS_PER_MILLI = 1_000_000;

  /** Added to the nanoseconds of an interval, which may be negative: second lanes are unsigned. */
  private static final int SECOND = 1_000_000_000;

  private final HiveIntervalDayTime interval = new HiveIntervalDayTime();

  @Override
  public Lane[] newLanes() {
    return new Lane[] {new LongLane(), new LongLane()};
  }

  @Override
  void readValues(ColumnVector vector, int[] rows, int count, Lane[] lanes) {
    LongLane seconds = (LongLane) lanes[0];
    LongLane nanos = (LongLane) lanes[1];
    for (int i = 0; i < count; i++) {
      if (vector instanceof TimestampColumnVector) {
        TimestampColumnVector source = (TimestampColumnVector) vector;
        seconds.add(Math.floorDiv(source.time[rows[i]], (long) MILLIS_PER_SECOND));
        nanos.add(source.nanos[rows[i]]);
      } else {
        IntervalDayTimeColumnVector source = (IntervalDayTimeColumnVector) vector;
        seconds.add(source.getTotalSeconds(rows[i]));
        nanos.add(source.getNanos(rows[i]) + SECOND);
      }
    }
  }

  @Override
  void writeValues(Lane[] lanes, int from, int count, ColumnVector vector, int at) {
    for (int i = 0; i < count; i++) {
      long seconds = ((LongLane) lanes[0]).values[from + i];
      int nanos = (int) ((LongLane) lanes[1]).values[from + i];
      if (vector instanceof TimestampColumnVector) {
        TimestampColumnVector target = (TimestampColumnVector) vector;
        target.time[at + i] = seconds * MILLIS_PER_SECOND + nanos / NANOS_PER_MILLI;
        target.nanos[at + i] = nanos;
      } else {
        interval.set(seconds, nanos - SECOND);
        ((IntervalDayTimeColumnVector) vector).set(at + i, interval);
      }
    }
  }
}
