package io.propolis.exec.parquet;

import java.nio.ByteBuffer;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.io.parquet.convert.HiveGroupConverter;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.io.Writable;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.Converter;
import org.apache.parquet.io.api.PrimitiveConverter;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/**
 * Puts the values of a leaf into a vector. Numbers and text that the file has in the table's type
 * go there directly. All others pass the converters of Hive's row reader.
 */
final class Values {
  final PrimitiveConverter converter;
  private final PrimitiveTypeName stored;
  private final @Nullable Converted converted;

  Values(PrimitiveType field, TypeInfo type, Conversions conversions) throws HiveException {
    stored = field.getPrimitiveTypeName();
    converted = isDirect(field, type.getTypeName()) ? null : new Converted(type, conversions);
    converter = converted == null ? new PrimitiveConverter() {} : converted.of(field, type);
  }

  private static boolean isDirect(PrimitiveType field, String type) {
    LogicalTypeAnnotation meaning = field.getLogicalTypeAnnotation();
    boolean isPlain =
        meaning == null
            || (meaning instanceof LogicalTypeAnnotation.IntLogicalTypeAnnotation
                && ((LogicalTypeAnnotation.IntLogicalTypeAnnotation) meaning).isSigned());
    switch (field.getPrimitiveTypeName()) {
      case BOOLEAN:
        return type.equals("boolean");
      case INT32:
        return isPlain && (type.equals("int") || type.equals("bigint"));
      case INT64:
        return isPlain && type.equals("bigint");
      case FLOAT:
        return type.equals("float");
      case DOUBLE:
        return type.equals("double");
      case BINARY:
        return meaning instanceof LogicalTypeAnnotation.StringLogicalTypeAnnotation
            && type.equals("string");
      default:
        return false;
    }
  }

  /** Takes the reader's current value, which is not NULL. */
  void read(ColumnReader reader, ColumnVector vector, int place) {
    if (converted != null) {
      converted.value = null;
      reader.writeCurrentValueToConverter();
      converted.target.set(vector, place, converted.value);
      return;
    }
    switch (stored) {
      case BOOLEAN:
        ((LongColumnVector) vector).vector[place] = reader.getBoolean() ? 1 : 0;
        break;
      case INT32:
        ((LongColumnVector) vector).vector[place] = reader.getInteger();
        break;
      case INT64:
        ((LongColumnVector) vector).vector[place] = reader.getLong();
        break;
      case FLOAT:
        ((DoubleColumnVector) vector).vector[place] = reader.getFloat();
        break;
      case DOUBLE:
        ((DoubleColumnVector) vector).vector[place] = reader.getDouble();
        break;
      default:
        setText(reader.getBinary(), (BytesColumnVector) vector, place);
    }
  }

  /** The vector refers to the page or the dictionary, unless Parquet will overwrite that. */
  private static void setText(Binary text, BytesColumnVector vector, int place) {
    ByteBuffer bytes = text.toByteBuffer();
    if (bytes.hasArray() && !text.isBackingBytesReused()) {
      vector.setRef(
          place, bytes.array(), bytes.arrayOffset() + bytes.position(), bytes.remaining());
    } else {
      vector.setRef(place, text.getBytes(), 0, text.length());
    }
  }

  /** Stands in for the struct or array that one of Hive's converters hands its value to. */
  private static final class Converted extends HiveGroupConverter {
    final Writables target;
    @Nullable Writable value;

    Converted(TypeInfo type, Conversions conversions) throws HiveException {
      target = new Writables(type);
      setMetadata(conversions.forRowReader());
    }

    PrimitiveConverter of(PrimitiveType field, TypeInfo type) {
      return getConverterFromDescription(field, 0, this, type);
    }

    @Override
    public void set(int index, @Nullable Writable given) {
      value = given;
    }

    @Override
    public Converter getConverter(int index) {
      throw new UnsupportedOperationException();
    }

    @Override
    public void start() {}

    @Override
    public void end() {}
  }
}
