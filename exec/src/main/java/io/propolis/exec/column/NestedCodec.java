package io.propolis.exec.column;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.serde2.typeinfo.ListTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.MapTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.StructTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/**
 * An array, map or struct as one byte string: its entries in turn, each as {@link Lane#put} writes
 * its parts. A struct is one entry.
 */
final class NestedCodec extends Codec {
  private final Codec[] codecs;
  private final Lane[][] parts;
  private final Buffer written = new Buffer();
  private final Buffer reading = new Buffer();
  private final int[] entries = new int[Lane.BATCH];

  private final boolean spreadsNull;
  private boolean hasNull;

  NestedCodec(TypeInfo type, Use use) {
    spreadsNull = use == Use.KEY_WITHOUT_NULLS;
    codecs = partsOf(type).stream().map(it -> Codec.of(it, use, true)).toArray(Codec[]::new);
    parts = Arrays.stream(codecs).map(Codec::newLanes).toArray(Lane[][]::new);
  }

  /** Lists none for a union. */
  static List<TypeInfo> partsOf(TypeInfo type) {
    if (type instanceof ListTypeInfo) {
      return Collections.singletonList(((ListTypeInfo) type).getListElementTypeInfo());
    }
    if (type instanceof MapTypeInfo) {
      MapTypeInfo map = (MapTypeInfo) type;
      return Arrays.asList(map.getMapKeyTypeInfo(), map.getMapValueTypeInfo());
    }
    return type instanceof StructTypeInfo
        ? ((StructTypeInfo) type).getAllStructFieldTypeInfos()
        : Collections.emptyList();
  }

  private static ColumnVector[] partsOf(ColumnVector vector) {
    if (vector instanceof ListColumnVector) {
      return new ColumnVector[] {((ListColumnVector) vector).child};
    }
    return vector instanceof MapColumnVector
        ? new ColumnVector[] {((MapColumnVector) vector).keys, ((MapColumnVector) vector).values}
        : ((StructColumnVector) vector).fields;
  }

  @Override
  public Lane[] newLanes() {
    return new Lane[] {new BytesLane()};
  }

  @Override
  void readValues(ColumnVector vector, int[] rows, int count, Lane[] lanes) {
    ColumnVector[] children = partsOf(vector);
    for (int i = 0; i < count; i++) {
      written.clear();
      hasNull = false;
      if (vector instanceof MultiValuedColumnVector) {
        MultiValuedColumnVector many = (MultiValuedColumnVector) vector;
        int length = (int) many.lengths[rows[i]];
        for (int done = 0; done < length; done += Lane.BATCH) {
          put(children, (int) many.offsets[rows[i]] + done, Math.min(Lane.BATCH, length - done));
        }
      } else {
        put(children, rows[i], 1);
      }
      if (spreadsNull && hasNull) {
        lanes[0].pad(1, true);
      } else {
        ((BytesLane) lanes[0]).add(written.data, 0, written.limit);
      }
    }
  }

  private void put(ColumnVector[] children, int first, int count) {
    for (int i = 0; i < count; i++) {
      entries[i] = first + i;
    }
    for (int part = 0; part < parts.length; part++) {
      Lanes.clear(parts[part]);
      codecs[part].read(children[part], entries, count, parts[part]);
    }
    for (int i = 0; i < count; i++) {
      for (Lane[] part : parts) {
        for (Lane lane : part) {
          hasNull |= lane.nulls[i];
          lane.put(i, written);
        }
      }
    }
  }

  @Override
  void writeValues(Lane[] lanes, int from, int count, ColumnVector vector, int at) {
    BytesLane lane = (BytesLane) lanes[0];
    ColumnVector[] children = partsOf(vector);
    for (int i = 0; i < count; i++) {
      int length = take(lane, from + i);
      int first = at + i;
      if (vector instanceof MultiValuedColumnVector) {
        MultiValuedColumnVector many = (MultiValuedColumnVector) vector;
        first = many.childCount;
        many.offsets[at + i] = first;
        many.lengths[at + i] = length;
        many.childCount += length;
      } else if (length == 0) {
        // Hive's functions read the fields of a NULL struct.
        Arrays.stream(parts).flatMap(Arrays::stream).forEach(part -> part.pad(1, true));
        length = 1;
      }
      for (int part = 0; part < parts.length; part++) {
        int capacity = children[part].isNull.length;
        if (first + length > capacity) {
          children[part].ensureSize(Buffer.grown(capacity, first + length), true);
        }
        codecs[part].write(parts[part], 0, length, children[part], first);
      }
    }
  }

  /** Reads one value's entries into the parts, and counts them. */
  private int take(BytesLane lane, int row) {
    for (Lane[] part : parts) {
      Lanes.clear(part);
    }
    reading.wrap(lane.data, lane.starts[row], lane.length(row));
    while (reading.hasMore()) {
      for (Lane[] part : parts) {
        for (Lane each : part) {
          each.take(reading);
        }
      }
    }
    return parts[0][0].size;
  }
}
