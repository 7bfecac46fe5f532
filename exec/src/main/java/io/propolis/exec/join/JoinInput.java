package io.propolis.exec.join;

import io.propolis.exec.column.Codec;
import io.propolis.exec.column.Columns;
import io.propolis.exec.column.Lane;
import io.propolis.exec.column.LaneSink;
import io.propolis.exec.column.Lanes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/** One input's rows in lanes: its keys, and then the outputs that are not among those. */
final class JoinInput {
  final Columns columns = new Columns();
  final int[] keyLanes;
  final int[] outputLanes;

  /** The input column of each of the {@link #columns}. */
  private final List<Integer> sources = new ArrayList<>();

  private final int keys;

  /** A lane of each key that matches nothing if it is NULL. */
  private final int[] strictLanes;

  private final int[] listed = new int[Lane.BATCH];
  private final boolean[] isNull = new boolean[Lane.BATCH];
  private final Lane[] withKey;
  private final Lane[] withoutKey;

  JoinInput(Joining joining, int index) {
    Joining.Side side = joining.sides[index];
    keys = joining.nullSafe.length;
    for (int key = 0; key < keys; key++) {
      TypeInfo type = Joining.storedType(side, key);
      sources.add(columns.add(type, Codec.ofJoinKey(type, joining.nullSafe[key])));
    }
    int[] outputs = new int[side.outputs.length];
    for (int i = 0; i < outputs.length; i++) {
      int source = side.outputs[i];
      outputs[i] = sources.lastIndexOf(source);
      if (outputs[i] < 0 || (outputs[i] < keys && !Codec.isOwnKey(side.types.get(source)))) {
        outputs[i] = columns.add(Joining.storedType(side, source), false);
        sources.add(source);
      }
    }
    keyLanes = columns.lanesOf(IntStream.range(0, keys).toArray());
    outputLanes = columns.lanesOf(outputs);
    strictLanes =
        IntStream.range(0, keys)
            .filter(key -> !joining.nullSafe[key])
            .map(key -> columns.lanesOf(key)[0])
            .toArray();
    withKey = columns.newLanes();
    withoutKey = columns.newLanes();
  }

  void read(VectorizedRowBatch batch, Lane[] lanes) {
    read(batch, sources.size(), lanes);
  }

  void readKeys(VectorizedRowBatch batch, Lane[] lanes) {
    read(batch, keys, lanes);
  }

  private void read(VectorizedRowBatch batch, int count, Lane[] lanes) {
    for (int column = 0; column < count; column++) {
      columns.read(batch, batch.projectedColumns[sources.get(column)], column, lanes);
    }
  }

  /** Parts a batch into the rows that may find a partner and those that a NULL bars from it. */
  void split(Lane[] rows, int count, LaneSink keyed, LaneSink barred) throws HiveException {
    if (Arrays.stream(strictLanes).noneMatch(lane -> rows[lane].mayHaveNulls)) {
      keyed.accept(rows, 0, count);
      return;
    }
    Arrays.fill(isNull, false);
    for (int lane : strictLanes) {
      for (int i = 0; i < count; i++) {
        isNull[i] |= rows[lane].nulls[i];
      }
    }
    pass(rows, count, false, withKey, keyed);
    pass(rows, count, true, withoutKey, barred);
  }

  private void pass(Lane[] rows, int count, boolean nulls, Lane[] picked, LaneSink sink)
      throws HiveException {
    int found = 0;
    for (int i = 0; i < count; i++) {
      listed[found] = i;
      found += isNull[i] == nulls ? 1 : 0;
    }
    if (found > 0) {
      Lanes.clear(picked);
      Lanes.gather(rows, listed, 0, found, picked);
      sink.accept(picked, 0, found);
    }
  }

  /** Returns the outputs of some rows. */
  Rows outputsOf(Lane[] rows) {
    Lane[] outputs = Lanes.pick(rows, outputLanes);
    return (list, from, count, target) -> Lanes.gather(outputs, list, from, count, target);
  }
}
