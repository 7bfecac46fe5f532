package io.propolis.estimate.sample;

import org.apache.hadoop.hive.serde2.io.DateWritableV2;
import org.apache.hadoop.hive.serde2.io.HiveCharWritable;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.hadoop.hive.serde2.io.HiveVarcharWritable;
import org.apache.hadoop.hive.serde2.io.ShortWritable;
import org.apache.hadoop.hive.serde2.io.TimestampWritableV2;
import org.apache.hadoop.io.BinaryComparable;
import org.apache.hadoop.io.BooleanWritable;
import org.apache.hadoop.io.ByteWritable;
import org.apache.hadoop.io.DoubleWritable;
import org.apache.hadoop.io.FloatWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hive.common.util.Murmur3;
import org.jspecify.annotations.Nullable;

/** Hashes and measures Hive's writable values. */
final class Values {
  /** The hash of NULL, and of nothing else. */
  static final int NULL = 0;

  private Values() {}

  /** Hive's own hash codes collide too often to count by. */
  static int hash(@Nullable Object value) {
    return value == null ? NULL : mix(bits(value));
  }

  static int combine(int first, int second) {
    return mix(((long) first << Integer.SIZE) + second);
  }

  static int mix(long bits) {
    int hash = Long.hashCode(Murmur3.hash64(bits));
    return hash == NULL ? 1 : hash;
  }

  /** Equal values of one type have equal bits. */
  static long bits(Object value) {
    BinaryComparable text = bytesOf(value);
    if (text != null) {
      return Murmur3.hash64(text.getBytes(), 0, text.getLength());
    }
    if (value instanceof LongWritable) {
      return ((LongWritable) value).get();
    }
    if (value instanceof HiveDecimalWritable) {
      // Its other conversions go through text.
      return ((HiveDecimalWritable) value).newFasterHashCode();
    }
    double number = number(value);
    return Double.isNaN(number)
        ? value.hashCode()
        : Double.doubleToLongBits(number) + value.hashCode();
  }

  private static @Nullable BinaryComparable bytesOf(Object value) {
    if (value instanceof HiveCharWritable) {
      return ((HiveCharWritable) value).getStrippedValue();
    }
    if (value instanceof HiveVarcharWritable) {
      return ((HiveVarcharWritable) value).getTextValue();
    }
    return value instanceof BinaryComparable ? (BinaryComparable) value : null;
  }

  /** Returns the bytes of a string, 1 for TRUE, and otherwise 0. */
  static int size(Object value) {
    BinaryComparable text = bytesOf(value);
    if (text != null) {
      return text.getLength();
    }
    return value instanceof BooleanWritable && ((BooleanWritable) value).get() ? 1 : 0;
  }

  /** Returns a value in the units of statistics, or NaN if its type has none. */
  static double number(Object value) {
    if (value instanceof LongWritable) {
      return (double) ((LongWritable) value).get();
    }
    if (value instanceof IntWritable) {
      return ((IntWritable) value).get();
    }
    if (value instanceof ShortWritable) {
      return ((ShortWritable) value).get();
    }
    if (value instanceof ByteWritable) {
      return ((ByteWritable) value).get();
    }
    return fractionOrTime(value);
  }

  private static double fractionOrTime(Object value) {
    if (value instanceof DoubleWritable) {
      return ((DoubleWritable) value).get();
    }
    if (value instanceof FloatWritable) {
      return ((FloatWritable) value).get();
    }
    if (value instanceof HiveDecimalWritable) {
      return ((HiveDecimalWritable) value).doubleValue();
    }
    if (value instanceof DateWritableV2) {
      return ((DateWritableV2) value).getDays();
    }
    return value instanceof TimestampWritableV2
        ? ((TimestampWritableV2) value).getDouble()
        : Double.NaN;
  }
}
