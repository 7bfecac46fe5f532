package io.propolis.exec.column;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/** Some typed columns, and where each lies among the lanes of a row. */
public final class Columns {
  private final List<TypeInfo> types = new ArrayList<>();
  private final List<Codec> codecs = new ArrayList<>();
  private final List<int[]> places = new ArrayList<>();
  private int laneCount;

  /** Adds a column, and returns its index. */
  public int add(TypeInfo type, boolean isKey) {
    return add(type, Codec.of(type, isKey));
  }

  /** The same, with a given codec. */
  public int add(TypeInfo type, Codec codec) {
    int first = laneCount;
    laneCount += codec.newLanes().length;
    types.add(type);
    codecs.add(codec);
    places.add(IntStream.range(first, laneCount).toArray());
    return types.size() - 1;
  }

  /** Takes columns that are no keys. */
  public static Columns of(List<TypeInfo> types) {
    Columns columns = new Columns();
    types.forEach(type -> columns.add(type, false));
    return columns;
  }

  public List<TypeInfo> types() {
    return Collections.unmodifiableList(types);
  }

  public Lane[] newLanes() {
    return codecs.stream().flatMap(codec -> Arrays.stream(codec.newLanes())).toArray(Lane[]::new);
  }

  /** Lists the lanes of some columns. */
  public int[] lanesOf(int... columns) {
    return Arrays.stream(columns).flatMap(column -> Arrays.stream(places.get(column))).toArray();
  }

  /** Replaces the rows of one column by those of one of a batch's vectors. */
  public void read(VectorizedRowBatch batch, int vector, int column, Lane[] lanes) {
    Lane[] own = Lanes.pick(lanes, places.get(column));
    Lanes.clear(own);
    codecs.get(column).read(batch, vector, own);
  }

  /** Replaces the rows of all columns by those of a batch's projected ones. */
  public void read(VectorizedRowBatch batch, Lane[] lanes) {
    for (int column = 0; column < codecs.size(); column++) {
      read(batch, batch.projectedColumns[column], column, lanes);
    }
  }

  /** Appends the listed rows of a vector to one column. */
  public void gather(ColumnVector vector, int[] rows, int count, int column, Lane[] lanes) {
    codecs.get(column).read(vector, rows, count, Lanes.pick(lanes, places.get(column)));
  }

  /** Resets a batch, and fills its first columns with a range of rows. */
  public void write(Lane[] lanes, int from, int count, VectorizedRowBatch batch) {
    batch.reset();
    for (int i = 0; i < codecs.size(); i++) {
      codecs.get(i).write(Lanes.pick(lanes, places.get(i)), from, count, batch.cols[i], 0);
      batch.projectedColumns[i] = i;
    }
    batch.size = count;
  }
}
