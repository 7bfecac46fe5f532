package io.propolis.exec.sort;

import io.propolis.exec.column.Columns;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/** Some columns, and the order that their rows are to get. A plan carries it to the tasks. */
public class SortedRows {
  /** One key of ORDER BY. */
  public static final class Key {
    public boolean isDescending;
    public boolean nullsFirst;
  }

  /** The keys of PARTITION BY, those of ORDER BY, and then any other columns that are sent. */
  public List<TypeInfo> types = new ArrayList<>();

  /** Their rows come together, in no stated order. */
  public int partitionKeys;

  public List<Key> orderKeys = new ArrayList<>();

  /** The columns that are read as keys are, which makes equal values one. */
  public BitSet keys = new BitSet();

  /** The columns that are passed on. */
  public int[] outputs = {};

  public int buckets = 1;

  public Columns columns() {
    Columns columns = new Columns();
    for (int i = 0; i < types.size(); i++) {
      columns.add(types.get(i), keys.get(i));
    }
    return columns;
  }

  public int[] partitionLanes() {
    return columns().lanesOf(IntStream.range(0, partitionKeys).toArray());
  }
}
