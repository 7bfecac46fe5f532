package io.propolis.rules.repair.snapshot;

import io.propolis.api.plan.Snapshots;
import io.propolis.weave.Woven;
import java.util.AbstractMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import net.bytebuddy.asm.Advice;
import org.apache.hadoop.hive.ql.metadata.Table;
import org.apache.hadoop.hive.ql.parse.PrunedPartitionList;
import org.jspecify.annotations.Nullable;

/**
 * Gives each snapshot its own entries in a statement's caches. Hive files a list of partitions
 * under a key that omits the version and the time, and the column statistics under the list's key.
 */
public final class SnapshotCaches {
  private SnapshotCaches() {}

  /** Returns the part of the cache that holds the lists of this table's snapshot. */
  public static @Nullable Map<String, PrunedPartitionList> partFor(
      Table table, @Nullable Map<String, PrunedPartitionList> cache) {
    String prefix = prefixOf(table);
    return cache == null || prefix.isEmpty() ? cache : new Part(cache, prefix);
  }

  /** Returns the list under a key that names the snapshot. */
  public static PrunedPartitionList keyed(Table table, PrunedPartitionList list) {
    String prefix = prefixOf(table);
    if (prefix.isEmpty()) {
      return list;
    }
    return new PrunedPartitionList(
        list.getSourceTable(),
        list.getKey().map(key -> prefix + key).orElse(null),
        list.getPartitions(),
        list.getReferredPartCols(),
        list.hasUnknownPartitions());
  }

  private static String prefixOf(Table table) {
    String snapshot = Snapshots.of(table);
    return snapshot.isEmpty() || !Woven.isInForce(RepairMixedSnapshots.class)
        ? ""
        : "[" + snapshot + "] ";
  }

  /** The entries whose keys have a prefix, seen without it. */
  private static final class Part extends AbstractMap<String, PrunedPartitionList> {
    private final Map<String, PrunedPartitionList> whole;
    private final String prefix;

    Part(Map<String, PrunedPartitionList> whole, String prefix) {
      this.whole = whole;
      this.prefix = prefix;
    }

    @Override
    public @Nullable PrunedPartitionList put(String key, PrunedPartitionList list) {
      return whole.put(prefix + key, list);
    }

    @Override
    public @Nullable PrunedPartitionList get(@Nullable Object key) {
      return whole.get(prefix + key);
    }

    @Override
    public Set<Entry<String, PrunedPartitionList>> entrySet() {
      return whole.entrySet().stream()
          .filter(entry -> entry.getKey().startsWith(prefix))
          .collect(Collectors.toMap(e -> e.getKey().substring(prefix.length()), Entry::getValue))
          .entrySet();
    }
  }

  static final class Prune {
    @Advice.OnMethodEnter
    static void enter(
        @Advice.Argument(0) Table table,
        @Advice.Argument(value = 4, readOnly = false)
            @Nullable Map<String, PrunedPartitionList> cache) {
      cache = partFor(table, cache);
    }

    @Advice.OnMethodExit
    static void exit(
        @Advice.Argument(0) Table table,
        @Advice.Return(readOnly = false) PrunedPartitionList list) {
      list = keyed(table, list);
    }
  }
}
