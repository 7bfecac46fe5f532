package io.propolis.exec.column;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.util.stream.LongStream;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.Decimal64ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;

/**
 * A decimal as an integer at its type's scale: in one lane up to 18 digits, and otherwise in two,
 * the high 64 bits and the low ones.
 */
public final class DecimalCodec extends Codec {
  private static final int LONG_DIGITS = 18;
  private static final long[] POWERS =
      LongStream.iterate(1, power -> power * 10).limit(LONG_DIGITS + 1).toArray();

  private final int precision;
  private final int scale;
  private final BigInteger bound;

  public DecimalCodec(DecimalTypeInfo type) {
    precision = type.precision();
    scale = type.scale();
    bound = BigInteger.TEN.pow(precision);
  }

  public int scale() {
    return scale;
  }

  @Override
  public Lane[] newLanes() {
    return precision <= LONG_DIGITS
        ? new Lane[] {new LongLane()}
        : new Lane[] {new LongLane(), new LongLane()};
  }

  /** Returns the integer that some lanes hold, the highest bits first. */
  public static BigInteger integerAt(Lane[] lanes, int row) {
    ByteBuffer bytes = ByteBuffer.allocate(lanes.length * Long.BYTES);
    for (Lane lane : lanes) {
      bytes.putLong(((LongLane) lane).values[row]);
    }
    return new BigInteger(bytes.array());
  }

  /** Returns whether that integer fits the last lane alone. */
  public static boolean isLongAt(Lane[] lanes, int row) {
    long sign = longAt(lanes, row) >> 63;
    for (int i = 0; i < lanes.length - 1; i++) {
      if (((LongLane) lanes[i]).values[row] != sign) {
        return false;
      }
    }
    return true;
  }

  public static long longAt(Lane[] lanes, int row) {
    return ((LongLane) lanes[lanes.length - 1]).values[row];
  }

  /** Appends an integer at this scale, or NULL if it has too many digits, as Hive does. */
  public void add(long value, Lane[] lanes) {
    boolean fits =
        precision > LONG_DIGITS || (-POWERS[precision] < value && value < POWERS[precision]);
    add(fits, value >> 63, value, lanes);
  }

  /** The same for any integer. */
  public void add(BigInteger value, Lane[] lanes) {
    boolean fits = value.abs().compareTo(bound) < 0;
    add(fits, value.shiftRight(Long.SIZE).longValue(), value.longValue(), lanes);
  }

  private static void add(boolean fits, long high, long low, Lane[] lanes) {
    for (int i = 0; i < lanes.length; i++) {
      if (fits) {
        ((LongLane) lanes[i]).add(i == lanes.length - 1 ? low : high);
      } else {
        lanes[i].pad(1, true);
      }
    }
  }

  @Override
  void readValues(ColumnVector vector, int[] rows, int count, Lane[] lanes) {
    if (vector instanceof Decimal64ColumnVector) {
      readLongs((Decimal64ColumnVector) vector, rows, count, lanes);
      return;
    }
    HiveDecimalWritable[] values = ((DecimalColumnVector) vector).vector;
    for (int i = 0; i < count; i++) {
      HiveDecimalWritable value = values[rows[i]];
      int own = value.scale();
      if (own <= scale && value.precision() - own + scale <= LONG_DIGITS) {
        add(value.serialize64(own) * POWERS[scale - own], lanes);
      } else {
        add(value.getHiveDecimal().bigDecimalValue(), lanes);
      }
    }
  }

  private void add(BigDecimal value, Lane[] lanes) {
    add(value.setScale(scale, RoundingMode.HALF_UP).unscaledValue(), lanes);
  }

  /** Hive gives the keys of a join their common type without a cast, so a scale may differ. */
  private void readLongs(Decimal64ColumnVector vector, int[] rows, int count, Lane[] lanes) {
    long[] source = vector.vector;
    if (vector.scale != scale) {
      for (int i = 0; i < count; i++) {
        add(BigDecimal.valueOf(source[rows[i]], vector.scale), lanes);
      }
      return;
    }
    for (int index = 0; index < lanes.length; index++) {
      LongLane lane = (LongLane) lanes[index];
      int shift = index == lanes.length - 1 ? 0 : 63;
      lane.reserve(count);
      for (int i = 0; i < count; i++) {
        lane.values[lane.size + i] = source[rows[i]] >> shift;
      }
      lane.size += count;
    }
  }

  @Override
  void writeValues(Lane[] lanes, int from, int count, ColumnVector vector, int at) {
    long[] low = ((LongLane) lanes[lanes.length - 1]).values;
    if (vector instanceof LongColumnVector) {
      System.arraycopy(low, from, ((LongColumnVector) vector).vector, at, count);
      return;
    }
    HiveDecimalWritable[] target = ((DecimalColumnVector) vector).vector;
    for (int i = 0; i < count; i++) {
      if (isLongAt(lanes, from + i) && low[from + i] != Long.MIN_VALUE) {
        target[at + i].setFromLongAndScale(low[from + i], scale);
      } else {
        target[at + i].setFromBigIntegerBytesAndScale(
            integerAt(lanes, from + i).toByteArray(), scale);
      }
    }
  }
}
