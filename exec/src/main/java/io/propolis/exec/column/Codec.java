package io.propolis.exec.column;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.exec.vector.VoidColumnVector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector.PrimitiveCategory;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.MapTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.jspecify.annotations.Nullable;

/**
 * Moves the values of one of Hive's types between its vectors and lanes.
 *
 * <p>A key is read in a form in which equal values have equal bits: cut to its type, as Hive's
 * shuffle would cut it, with one zero and one NaN, and a CHAR without its padding. An instance
 * serves one thread.
 */
public abstract class Codec {
  enum Use {
    VALUE,
    KEY,
    KEY_WITHOUT_NULLS
  }

  private static final int[] ZEROS = new int[Lane.BATCH];
  private static final int[] IN_ORDER = IntStream.range(0, Lane.BATCH).toArray();

  private final int[] present = new int[Lane.BATCH];
  private final int[] places = new int[Lane.BATCH];
  private Lane @Nullable [] packed;

  /** Returns whether a type can be stored. Equal maps may differ in order, so none is a key. */
  public static boolean supports(TypeInfo type, boolean isKey) {
    if (type instanceof PrimitiveTypeInfo) {
      PrimitiveCategory category = ((PrimitiveTypeInfo) type).getPrimitiveCategory();
      return category != PrimitiveCategory.TIMESTAMPLOCALTZ
          && category != PrimitiveCategory.UNKNOWN;
    }
    List<TypeInfo> parts = NestedCodec.partsOf(type);
    return !parts.isEmpty()
        && !(isKey && type instanceof MapTypeInfo)
        && parts.stream().allMatch(part -> supports(part, isKey));
  }

  /** Takes a type that it {@link #supports}. */
  public static Codec of(TypeInfo type, boolean isKey) {
    return of(type, isKey ? Use.KEY : Use.VALUE, false);
  }

  /** Unless NULL is to match NULL, an array or struct with a NULL in it is read as NULL. */
  public static Codec ofJoinKey(TypeInfo type, boolean isNullSafe) {
    return of(type, isNullSafe ? Use.KEY : Use.KEY_WITHOUT_NULLS, false);
  }

  /** Returns whether equal keys of two inputs get equal bits. */
  public static boolean joins(List<TypeInfo> left, List<TypeInfo> right) {
    return left.equals(right) && left.stream().allMatch(type -> supports(type, true));
  }

  /** Returns whether a key of a type is the value that it was read from. */
  public static boolean isOwnKey(TypeInfo type) {
    return type instanceof PrimitiveTypeInfo && !isDouble(type);
  }

  /** Returns whether a type's lane holds the bits of doubles. */
  public static boolean isDouble(TypeInfo type) {
    return type.equals(TypeInfoFactory.doubleTypeInfo)
        || type.equals(TypeInfoFactory.floatTypeInfo);
  }

  static Codec of(TypeInfo type, Use use, boolean isNested) {
    if (!(type instanceof PrimitiveTypeInfo)) {
      return new NestedCodec(type, use);
    }
    boolean isKey = use != Use.VALUE;
    PrimitiveCategory category = ((PrimitiveTypeInfo) type).getPrimitiveCategory();
    switch (category) {
      case FLOAT:
      case DOUBLE:
        return new DoubleCodec(category == PrimitiveCategory.FLOAT, isKey);
      case STRING:
      case VARCHAR:
      case CHAR:
      case BINARY:
        return new BytesCodec(category == PrimitiveCategory.CHAR, isNested);
      case DECIMAL:
        return new DecimalCodec((DecimalTypeInfo) type);
      case TIMESTAMP:
      case INTERVAL_DAY_TIME:
        return new TimeCodec();
      default:
        return new LongCodec(category, isKey);
    }
  }

  /** Returns empty lanes for this type. */
  public abstract Lane[] newLanes();

  /** Appends the values at the listed rows, none of which is NULL. */
  abstract void readValues(ColumnVector vector, int[] rows, int count, Lane[] lanes);

  /** Writes a range of values. The places of NULLs may get anything. */
  abstract void writeValues(Lane[] lanes, int from, int count, ColumnVector vector, int at);

  /** Appends the rows of one column of a batch. */
  public final void read(VectorizedRowBatch batch, int column, Lane[] lanes) {
    read(batch.cols[column], batch.selectedInUse ? batch.selected : IN_ORDER, batch.size, lanes);
  }

  /** Takes at most {@link Lane#BATCH} rows. */
  final void read(ColumnVector vector, int[] listed, int count, Lane[] lanes) {
    int[] rows = vector.isRepeating ? ZEROS : listed;
    if (vector.noNulls && !(vector instanceof VoidColumnVector)) {
      readValues(vector, rows, count, lanes);
    } else {
      readWithNulls(vector, rows, count, lanes);
    }
  }

  /** Reads the other values after one NULL, and spreads them. A NULL's place may hold anything. */
  private void readWithNulls(ColumnVector vector, int[] rows, int count, Lane[] lanes) {
    boolean isVoid = vector instanceof VoidColumnVector;
    int found = 0;
    for (int i = 0; i < count; i++) {
      boolean isNull = isVoid || vector.isNull[rows[i]];
      present[found] = rows[i];
      found += isNull ? 0 : 1;
      places[i] = isNull ? 0 : found;
    }
    if (found == count && !isVoid) {
      readValues(vector, rows, count, lanes);
      return;
    }
    if (packed == null) {
      packed = newLanes();
    }
    for (Lane lane : packed) {
      lane.clear();
      lane.pad(1, true);
    }
    if (found > 0) {
      readValues(vector, present, found, packed);
    }
    Lanes.gather(packed, places, 0, count, lanes);
  }

  /** Writes a range of rows into a vector that has been reset. Text may refer to the lanes. */
  public final void write(Lane[] lanes, int from, int count, ColumnVector vector, int at) {
    if (!(vector instanceof VoidColumnVector)) {
      writeValues(lanes, from, count, vector, at);
    }
    System.arraycopy(lanes[0].nulls, from, vector.isNull, at, count);
    for (int i = 0; lanes[0].mayHaveNulls && vector.noNulls && i < count; i++) {
      vector.noNulls = !vector.isNull[at + i];
    }
  }
}
