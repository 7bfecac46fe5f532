package io.propolis.rules.operator;

import io.propolis.api.Verdict;
import io.propolis.api.Vertex;
import io.propolis.api.plan.OperatorGraph;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.QueryProperties;
import org.apache.hadoop.hive.ql.exec.FileSinkOperator;
import org.apache.hadoop.hive.ql.exec.GroupByOperator;
import org.apache.hadoop.hive.ql.exec.LimitOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.io.AcidUtils;
import org.apache.hadoop.hive.ql.metadata.Table;
import org.apache.hadoop.hive.ql.plan.AggregationDesc;
import org.apache.hadoop.hive.ql.plan.CommonMergeJoinDesc;
import org.apache.hadoop.hive.ql.plan.FileSinkDesc;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;
import org.apache.hadoop.hive.ql.plan.MapJoinDesc;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;
import org.apache.hadoop.hive.ql.plan.api.OperatorType;

/**
 * Finds what relies on a shuffle's order or on its hash, neither of which a bucketed shuffle keeps.
 * All that it promises is that rows which share their route keys come out one after another.
 */
final class SortReliance {
  /** These take their rows in any order and from any task. */
  private static final Set<OperatorType> INDIFFERENT =
      EnumSet.of(
          OperatorType.SELECT,
          OperatorType.FILTER,
          OperatorType.TOPNKEY,
          OperatorType.UDTF,
          OperatorType.LATERALVIEWFORWARD,
          OperatorType.LATERALVIEWJOIN,
          OperatorType.FORWARD,
          OperatorType.EVENT);

  private static final String MERGED =
      "Hive has merged the shuffle with one that sorts or distributes";
  private static final String RELIES =
      "a later operator relies on the order or the hash of the shuffle";

  private final Shuffle shuffle;
  private final Operator<?> source;
  private final Set<String> routeKeys;

  /** Takes the grouping or window that reads the shuffle, and its outputs that route a row. */
  SortReliance(Shuffle shuffle, Operator<?> source, Set<String> routeKeys) {
    this.shuffle = shuffle;
    this.source = source;
    this.routeKeys = routeKeys;
  }

  Verdict isAbsent() {
    List<Operator<?>> later = OperatorGraph.downstream(source);
    later.remove(source);
    boolean isShared = shuffle.sinks().stream().anyMatch(it -> it.getConf().isDeduplicated());
    // For a LIMIT, Hive filters out rows of all but the first keys, and leaves those groups
    // partial.
    return Verdict.require(
            shuffle.sinks().stream()
                    .allMatch(it -> it.getConf().getTopN() < 0 || it.getConf().isPTFReduceSink())
                && later.stream().noneMatch(LimitOperator.class::isInstance),
            "the shuffle keeps only the first keys, for a LIMIT")
        .and(() -> !isShared || servesOnlyGroupings(later), MERGED)
        .and(() -> later.stream().allMatch(it -> isIndifferent(it, this::groupsByRoute)), RELIES);
  }

  /** Tests the same of all that follows a join, whose rows come in no order at all. */
  static Verdict isAbsentAfter(Operator<?> join) {
    return Verdict.require(
        OperatorGraph.downstream(join.getChildOperators()).stream()
            .allMatch(
                it -> it instanceof LimitOperator || isIndifferent(it, SortReliance::isTotal)),
        RELIES);
  }

  static boolean isTotal(GroupByOperator grouping) {
    return grouping.getConf().getKeys().isEmpty()
        && grouping.getConf().getAggregators().stream().noneMatch(AggregationDesc::getDistinct);
  }

  /** Hive notes that it has merged shuffles, but not which. So there must be no other candidate. */
  private boolean servesOnlyGroupings(List<Operator<?>> later) {
    return later.stream().anyMatch(SortReliance::isSortedGrouping)
        && asksForNoOrder(shuffle.vertex, later);
  }

  /**
   * Tests that the shuffle of a join serves no later clause. Hive merges those only if it may
   * choose no hash join, and leaves no note of it in the merge join.
   */
  static Verdict isUnmerged(Vertex vertex) {
    boolean mayMerge =
        Stream.of(
                "hive.auto.convert.join",
                "hive.auto.convert.join.noconditionaltask",
                "hive.convert.join.bucket.mapjoin.tez",
                "hive.optimize.dynamic.partition.hashjoin")
            .noneMatch(setting -> vertex.conf().getBoolean(setting, false));
    return Verdict.require(!mayMerge || asksForNoOrder(vertex, vertex.operators()), MERGED);
  }

  private static boolean asksForNoOrder(Vertex vertex, List<Operator<?>> later) {
    QueryProperties clauses = vertex.clauses();
    boolean mergesOrderBy =
        vertex.conf().getInt("hive.optimize.reducededuplication.min.reducer", 4) <= 1;
    return !clauses.hasSortBy()
        && !clauses.hasClusterBy()
        && !clauses.hasDistributeBy()
        && !(mergesOrderBy && clauses.hasOrderBy())
        && later.stream()
            .filter(FileSinkOperator.class::isInstance)
            .allMatch(it -> takesAnyOrder(((FileSinkOperator) it).getConf()));
  }

  private static boolean takesAnyOrder(FileSinkDesc file) {
    return (file.getDpSortState() == null || file.getDpSortState() == FileSinkDesc.DPSortState.NONE)
        && isPlain(file);
  }

  /** Tests that a write has no buckets and no storage handler, and only adds rows. */
  static boolean isPlain(FileSinkDesc file) {
    Table table = file.getTable();
    return (table == null || (table.getNumBuckets() <= 0 && !table.isNonNative()))
        && file.getWriteType() != AcidUtils.Operation.UPDATE
        && file.getWriteType() != AcidUtils.Operation.DELETE;
  }

  private static boolean isSortedGrouping(Operator<?> operator) {
    return operator instanceof GroupByOperator
        && ((GroupByOperator) operator).getConf().getMode() != GroupByDesc.Mode.HASH;
  }

  private static boolean isIndifferent(Operator<?> operator, Predicate<GroupByOperator> isServed) {
    Object desc = operator.getConf();
    if (desc instanceof GroupByDesc) {
      return !isSortedGrouping(operator) || isServed.test((GroupByOperator) operator);
    }
    if (desc instanceof MapJoinDesc) {
      return !((MapJoinDesc) desc).isBucketMapJoin()
          && !((MapJoinDesc) desc).isDynamicPartitionHashJoin()
          && !(desc instanceof CommonMergeJoinDesc);
    }
    if (desc instanceof ReduceSinkDesc) {
      // Only then does Hive leave the rows in their tasks.
      return !((ReduceSinkDesc) desc).isForwarding() || ((ReduceSinkDesc) desc).isOrdering();
    }
    return desc instanceof FileSinkDesc || INDIFFERENT.contains(operator.getType());
  }

  /** Such a GROUP BY ends a group when its keys change, so it needs no order among the groups. */
  private boolean groupsByRoute(GroupByOperator later) {
    GroupByDesc desc = later.getConf();
    Set<String> keys = new HashSet<>();
    desc.getKeys().forEach(key -> keys.add(Lineage.outputOf(source, key, later).orElse("")));
    return isTotal(later) || (comparesNeighbours(later) && keys.equals(routeKeys));
  }

  /** Returns whether a grouping needs only that the rows of a group come one after another. */
  static boolean comparesNeighbours(GroupByOperator grouping) {
    GroupByDesc desc = grouping.getConf();
    return desc.getAggregators().stream().noneMatch(AggregationDesc::getDistinct)
        && desc.getMode() == GroupByDesc.Mode.COMPLETE
        && !desc.isGroupingSetsPresent();
  }
}
