package io.propolis.exec.window;

import io.propolis.exec.column.Columns;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.jspecify.annotations.Nullable;

/** A window and its functions, as a plan carries them to the tasks. */
public final class Windowing {
  /** One key of ORDER BY. */
  public static final class Key {
    public boolean isDescending;
    public boolean nullsFirst;
  }

  /** The keys of PARTITION BY, those of ORDER BY, and then any other columns that are sent. */
  public List<TypeInfo> types = new ArrayList<>();

  public int partitionKeys;
  public List<Key> orderKeys = new ArrayList<>();

  /** The columns that are read as keys are, which makes equal values one. */
  public BitSet keys = new BitSet();

  public List<WindowCall> calls = new ArrayList<>();

  /** The columns that follow the functions' results in the output. */
  public int[] outputs = {};

  public int buckets = 1;

  /** A ranking whose rows are of no use beyond {@link #limit}, if there is one. */
  public @Nullable Ranking limited;

  public long limit;

  Columns columns() {
    Columns columns = new Columns();
    for (int i = 0; i < types.size(); i++) {
      columns.add(types.get(i), keys.get(i));
    }
    return columns;
  }

  int[] partitionLanes() {
    return columns().lanesOf(IntStream.range(0, partitionKeys).toArray());
  }
}
