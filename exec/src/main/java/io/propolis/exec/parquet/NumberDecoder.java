package io.propolis.exec.parquet;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import org.apache.hadoop.hive.common.type.CalendarUtils;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DateColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.parquet.column.Dictionary;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/** Integers, dates, doubles and decimals of up to 18 digits. Each is decoded to 64 bits first. */
final class NumberDecoder implements FlatColumn.Decoder {
  private final PrimitiveTypeName stored;
  private final int width;
  private final boolean changesCalendar;
  private final TypeInfo type;
  private final long[] numbers = new long[FlatColumn.STEP];
  private long[] entries = {};

  private NumberDecoder(PrimitiveType field, TypeInfo type, boolean changesCalendar) {
    stored = field.getPrimitiveTypeName();
    width = field.getTypeLength();
    this.changesCalendar = changesCalendar;
    this.type = type;
  }

  /** Returns nothing for another type, and for a column that has to be converted. */
  static Optional<FlatColumn.Decoder> of(PrimitiveType field, TypeInfo type, boolean isProleptic) {
    String name = type.getTypeName();
    LogicalTypeAnnotation meaning = field.getLogicalTypeAnnotation();
    PrimitiveTypeName stored = field.getPrimitiveTypeName();
    if (meaning instanceof DecimalLogicalTypeAnnotation) {
      DecimalLogicalTypeAnnotation decimal = (DecimalLogicalTypeAnnotation) meaning;
      int digits = decimal.getPrecision();
      boolean fits =
          name.equals("decimal(" + digits + "," + decimal.getScale() + ")")
              && digits <= HiveDecimalWritable.DECIMAL64_DECIMAL_DIGITS
              && stored != PrimitiveTypeName.BINARY
              && field.getTypeLength() <= Long.BYTES;
      return fits ? Optional.of(new NumberDecoder(field, type, false)) : Optional.empty();
    }
    boolean isDate = name.equals("date") && LogicalTypeAnnotation.dateType().equals(meaning);
    return isDate || (name.matches("int|bigint|double") && Values.isDirect(field, name))
        ? Optional.of(new NumberDecoder(field, type, isDate && !isProleptic))
        : Optional.empty();
  }

  @Override
  public void learn(Dictionary dictionary) {
    entries = new long[dictionary.getMaxId() + 1];
    Arrays.setAll(entries, id -> entry(dictionary, id));
  }

  private long entry(Dictionary dictionary, int id) {
    switch (stored) {
      case INT32:
        return dictionary.decodeToInt(id);
      case INT64:
        return dictionary.decodeToLong(id);
      case DOUBLE:
        return Double.doubleToRawLongBits(dictionary.decodeToDouble(id));
      default:
        return digits(dictionary.decodeToBinary(id).toByteBuffer());
    }
  }

  @Override
  public void lookUp(int[] ids, int count) {
    for (int i = 0; i < count; i++) {
      numbers[i] = entries[ids[i]];
    }
  }

  @Override
  public void decode(Pages pages, int count) {
    ByteBuffer plain = pages.plain;
    if (plain == null) {
      ValuesReader reader = Objects.requireNonNull(pages.values);
      for (int i = 0; i < count; i++) {
        numbers[i] = next(reader);
      }
    } else if (stored == PrimitiveTypeName.INT32) {
      for (int i = 0; i < count; i++) {
        numbers[i] = plain.getInt();
      }
    } else if (stored == PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY) {
      for (int i = 0; i < count; i++) {
        numbers[i] = digits(plain);
      }
    } else {
      for (int i = 0; i < count; i++) {
        numbers[i] = plain.getLong();
      }
    }
  }

  private long next(ValuesReader reader) {
    switch (stored) {
      case INT32:
        return reader.readInteger();
      case INT64:
        return reader.readLong();
      case DOUBLE:
        return Double.doubleToRawLongBits(reader.readDouble());
      default:
        return digits(reader.readBytes().toByteBuffer());
    }
  }

  /** Reads a signed number whose highest byte comes first. */
  private long digits(ByteBuffer bytes) {
    long value = bytes.get();
    for (int i = 1; i < width; i++) {
      value = (value << Byte.SIZE) | (bytes.get() & 0xFF);
    }
    return value;
  }

  @Override
  public void store(ColumnVector vector, int[] rows, int count) {
    if (vector instanceof DecimalColumnVector) {
      storeDecimals((DecimalColumnVector) vector, rows, count);
    } else if (vector instanceof DoubleColumnVector) {
      double[] doubles = ((DoubleColumnVector) vector).vector;
      for (int i = 0; i < count; i++) {
        doubles[rows[i]] = Double.longBitsToDouble(numbers[i]);
      }
    } else {
      if (vector instanceof DateColumnVector) {
        ((DateColumnVector) vector).setUsingProlepticCalendar(true);
      }
      long[] longs = ((LongColumnVector) vector).vector;
      for (int i = 0; i < count; i++) {
        longs[rows[i]] =
            changesCalendar ? CalendarUtils.convertDateToProleptic((int) numbers[i]) : numbers[i];
      }
    }
  }

  /** A value with too many digits reads as NULL. Hive's reader leaves an earlier file's scale. */
  private void storeDecimals(DecimalColumnVector vector, int[] rows, int count) {
    vector.precision = (short) ((DecimalTypeInfo) type).precision();
    vector.scale = (short) ((DecimalTypeInfo) type).scale();
    long most = HiveDecimalWritable.getDecimal64AbsMax(vector.precision);
    for (int i = 0; i < count; i++) {
      if (-most <= numbers[i] && numbers[i] <= most) {
        vector.vector[rows[i]].deserialize64(numbers[i], vector.scale);
      } else {
        vector.isNull[rows[i]] = true;
        vector.noNulls = false;
      }
    }
  }
}
