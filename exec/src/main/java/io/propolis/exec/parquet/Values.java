package io.propolis.exec.parquet;

import java.nio.ByteBuffer;
import java.util.Objects;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.io.parquet.convert.HiveGroupConverter;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.io.Writable;
import org.apache.parquet.column.Dictionary;
import org.apache.parquet.column.values.ValuesReader;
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
  private final PrimitiveTypeName stored;
  private final Pages pages;
  private final PrimitiveConverter converter;
  private final @Nullable Converted converted;

  /** Whether the converter has converted the whole dictionary. */
  private final boolean takesIds;

  private ColumnVector vector = new LongColumnVector(0);
  private int place;

  Values(PrimitiveType field, TypeInfo type, Conversions conversions, Pages pages)
      throws HiveException {
    this.pages = pages;
    stored = field.getPrimitiveTypeName();
    converted = isDirect(field, type.getTypeName()) ? null : new Converted(type, conversions);
    converter = converted == null ? new Direct() : converted.of(field, type);
    takesIds = pages.dictionary != null && converter.hasDictionarySupport();
    if (takesIds) {
      converter.setDictionary(pages.dictionary);
    }
  }

  static boolean isDirect(PrimitiveType field, String type) {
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

  /** Takes the current value of the pages, which is not NULL. */
  void read(ColumnVector target, int index) {
    vector = target;
    place = index;
    if (pages.values != null) {
      readPlain(pages.values);
    } else if (takesIds) {
      converter.addValueFromDictionary(pages.ids.next());
    } else {
      lookUp(Objects.requireNonNull(pages.dictionary), pages.ids.next());
    }
    if (converted != null) {
      converted.target.set(target, index, converted.value);
      converted.value = null;
    }
  }

  private void readPlain(ValuesReader reader) {
    switch (stored) {
      case BOOLEAN:
        converter.addBoolean(reader.readBoolean());
        break;
      case INT32:
        converter.addInt(reader.readInteger());
        break;
      case INT64:
        converter.addLong(reader.readLong());
        break;
      case FLOAT:
        converter.addFloat(reader.readFloat());
        break;
      case DOUBLE:
        converter.addDouble(reader.readDouble());
        break;
      default:
        converter.addBinary(reader.readBytes());
    }
  }

  /** Booleans have no dictionary. */
  private void lookUp(Dictionary dictionary, int id) {
    switch (stored) {
      case INT32:
        converter.addInt(dictionary.decodeToInt(id));
        break;
      case INT64:
        converter.addLong(dictionary.decodeToLong(id));
        break;
      case FLOAT:
        converter.addFloat(dictionary.decodeToFloat(id));
        break;
      case DOUBLE:
        converter.addDouble(dictionary.decodeToDouble(id));
        break;
      default:
        converter.addBinary(dictionary.decodeToBinary(id));
    }
  }

  private final class Direct extends PrimitiveConverter {
    @Override
    public void addBoolean(boolean value) {
      addLong(value ? 1 : 0);
    }

    @Override
    public void addInt(int value) {
      addLong(value);
    }

    @Override
    public void addLong(long value) {
      ((LongColumnVector) vector).vector[place] = value;
    }

    @Override
    public void addFloat(float value) {
      addDouble(value);
    }

    @Override
    public void addDouble(double value) {
      ((DoubleColumnVector) vector).vector[place] = value;
    }

    /** The vector refers to the page or the dictionary, unless Parquet will overwrite that. */
    @Override
    public void addBinary(Binary text) {
      BytesColumnVector texts = (BytesColumnVector) vector;
      ByteBuffer bytes = text.toByteBuffer();
      if (bytes.hasArray() && !text.isBackingBytesReused()) {
        texts.setRef(
            place, bytes.array(), bytes.arrayOffset() + bytes.position(), bytes.remaining());
      } else {
        texts.setRef(place, text.getBytes(), 0, text.length());
      }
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
