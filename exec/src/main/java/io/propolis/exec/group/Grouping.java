package io.propolis.exec.group;

import io.propolis.exec.accumulate.Aggregate;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/**
 * One GROUP BY, as a plan carries it to the tasks. Its input has the keys first, and then each
 * aggregate's arguments in turn.
 */
public final class Grouping {
  public List<TypeInfo> keyTypes = new ArrayList<>();
  public List<Aggregate> aggregates = new ArrayList<>();

  /** For each aggregate, the input columns of its arguments. */
  public List<int[]> arguments = new ArrayList<>();

  /** The keys that choose a row's bucket. Groups that share them come out one after another. */
  public int[] routeKeys = {};

  /**
   * Hive's ids of the grouping sets, whose bits stand for the keys that a set leaves out. If there
   * are any, the last key is that id.
   */
  public List<Long> groupingSets = new ArrayList<>();

  public int buckets = 1;

  /** Returns the id of the empty grouping set, which has its group even without rows. */
  public OptionalLong total() {
    long id = (1L << (keyTypes.size() - 1)) - 1;
    return groupingSets.contains(id) ? OptionalLong.of(id) : OptionalLong.empty();
  }
}
