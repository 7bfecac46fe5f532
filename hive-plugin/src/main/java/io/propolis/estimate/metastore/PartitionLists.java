package io.propolis.estimate.metastore;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.calcite.rex.RexNode;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.metadata.Partition;
import org.apache.hadoop.hive.ql.metadata.Table;
import org.apache.hadoop.hive.ql.optimizer.calcite.RelOptHiveTable;
import org.apache.hadoop.hive.ql.optimizer.calcite.reloperators.HiveTableScan;
import org.apache.hadoop.hive.ql.optimizer.ppr.PartitionPruner;
import org.apache.hadoop.hive.ql.parse.PrunedPartitionList;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;

/**
 * Finds which partitions a filter leaves, from the lists that Hive fetches for the plan anyway.
 * Whatever a rule asks about, the metastore is asked only for those, through Hive's own cache.
 */
public final class PartitionLists {
  /** The setting that names the partition of NULLs. */
  public static final String NULL_NAME = "hive.exec.default.partition.name";

  private final HiveConf conf;
  private final Map<String, PrunedPartitionList> originalCache;
  private final CurrentPlan plan;
  private final Map<String, PrunedPartitionList> narrowed = new HashMap<>();

  PartitionLists(HiveConf conf, Map<String, PrunedPartitionList> originalCache, CurrentPlan plan) {
    this.conf = conf;
    this.originalCache = originalCache;
    this.plan = plan;
  }

  /** Returns nothing while it is open how Hive will prune the table. */
  Optional<PrunedPartitionList> of(HiveTableScan scan, RexNode filter) throws HiveException {
    RelOptHiveTable table = PartitionedRead.tableOf(scan);
    if (!table.getHiveTableMD().isPartitioned()) {
      return Optional.of(fetch(scan, Optional.empty()));
    }
    Optional<ExprNodeDesc> pruner = PartitionedRead.pruner(scan, filter);
    Optional<PrunedPartitionList> pruned = prunedByHive(scan);
    if (pruned.isPresent()) {
      return Optional.of(narrow(table, Collections.singletonList(pruned.get()), pruner));
    }
    List<PartitionedRead> reads = new ArrayList<>(plan.reads());
    reads.removeIf(read -> !read.readsTableOf(scan));
    for (PartitionedRead read : reads) {
      if (textOf(PartitionedRead.pruner(read.scan, read.filter)).equals(textOf(pruner))) {
        Optional<PrunedPartitionList> list = listOf(read);
        if (list.isPresent()) {
          return list;
        }
      }
    }
    // A filter that the plan does not have, or a scan without its filter.
    List<PrunedPartitionList> lists = new ArrayList<>();
    for (PartitionedRead read : reads) {
      listOf(read).ifPresent(lists::add);
    }
    return lists.isEmpty() || lists.size() < reads.size()
        ? Optional.empty()
        : Optional.of(narrow(table, lists, pruner));
  }

  private Optional<PrunedPartitionList> prunedByHive(HiveTableScan scan) {
    return Optional.ofNullable(PartitionedRead.tableOf(scan).getPartitionListKey())
        .map(originalCache::get);
  }

  private Optional<PrunedPartitionList> listOf(PartitionedRead read) throws HiveException {
    Optional<PrunedPartitionList> pruned = prunedByHive(read.scan);
    if (pruned.isPresent() || plan.hasSubqueries()) {
      return pruned;
    }
    Optional<RexNode> filter =
        plan.isPushedDown() ? Optional.of(read.filter) : read.filterAfterPushDown();
    return filter.isPresent()
        ? Optional.of(fetch(read.scan, PartitionedRead.pruner(read.scan, filter.get())))
        : Optional.empty();
  }

  private PrunedPartitionList fetch(HiveTableScan scan, Optional<ExprNodeDesc> pruner)
      throws HiveException {
    RelOptHiveTable table = PartitionedRead.tableOf(scan);
    return PartitionPruner.prune(
        table.getHiveTableMD(), pruner.orElse(null), conf, table.getName(), originalCache);
  }

  private static String textOf(Optional<ExprNodeDesc> pruner) {
    return pruner.map(expression -> expression.getExprString(true)).orElse("");
  }

  /** Unites lists and prunes the result here, without the metastore. */
  private PrunedPartitionList narrow(
      RelOptHiveTable table, List<PrunedPartitionList> lists, Optional<ExprNodeDesc> pruner)
      throws HiveException {
    Set<String> keys = new TreeSet<>();
    lists.forEach(list -> keys.add(list.getKey().orElse("")));
    Table metadata = table.getHiveTableMD();
    String text = textOf(pruner);
    if (keys.size() == 1
        && (text.isEmpty() || keys.contains(metadata.getFullyQualifiedName() + ";" + text))) {
      return lists.get(0);
    }
    String key = keys + text;
    PrunedPartitionList result = narrowed.get(key);
    if (result == null) {
      Map<String, Partition> partitions = new LinkedHashMap<>();
      lists.forEach(list -> list.getPartitions().forEach(it -> partitions.put(it.getName(), it)));
      if (pruner.isPresent() && !metadata.isNonNative()) {
        String nullName = conf.get(NULL_NAME);
        partitions
            .keySet()
            .retainAll(
                passing(partitions.keySet(), metadata.getPartCols(), pruner.get(), nullName));
      }
      // Under the key of one of Hive's lists, Hive's column statistics serve too.
      result =
          keys.size() == 1 && partitions.size() == lists.get(0).getPartitions().size()
              ? lists.get(0)
              : new PrunedPartitionList(
                  metadata,
                  key,
                  new LinkedHashSet<>(partitions.values()),
                  Collections.emptyList(),
                  false);
      narrowed.put(key, result);
    }
    return result;
  }

  /** Returns the names of those partitions that Hive's pruner keeps. */
  public static Set<String> passing(
      Set<String> names, List<FieldSchema> columns, ExprNodeDesc pruner, String nullName)
      throws HiveException {
    List<String> kept = new ArrayList<>(names);
    try {
      PartitionPruner.prunePartitionNames(
          columns.stream().map(FieldSchema::getName).collect(Collectors.toList()),
          columns.stream()
              .map(column -> TypeInfoFactory.getPrimitiveTypeInfo(column.getType()))
              .collect(Collectors.toList()),
          pruner,
          nullName,
          kept);
    } catch (MetaException e) {
      throw new HiveException(e);
    }
    return new HashSet<>(kept);
  }
}
