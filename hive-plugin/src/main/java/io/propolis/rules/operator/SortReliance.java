package io.propolis.rules.operator;

import io.propolis.api.Verdict;
import io.propolis.api.plan.OperatorGraph;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.hive.ql.QueryProperties;
import org.apache.hadoop.hive.ql.exec.FileSinkOperator;
import org.apache.hadoop.hive.ql.exec.FilterOperator;
import org.apache.hadoop.hive.ql.exec.GroupByOperator;
import org.apache.hadoop.hive.ql.exec.LimitOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.SelectOperator;
import org.apache.hadoop.hive.ql.io.AcidUtils;
import org.apache.hadoop.hive.ql.metadata.Table;
import org.apache.hadoop.hive.ql.plan.AggregationDesc;
import org.apache.hadoop.hive.ql.plan.CommonMergeJoinDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.FileSinkDesc;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;
import org.apache.hadoop.hive.ql.plan.MapJoinDesc;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;
import org.apache.hadoop.hive.ql.plan.SelectDesc;
import org.apache.hadoop.hive.ql.plan.api.OperatorType;

/**
 * Finds what relies on a shuffle's order or on its hash, neither of which a bucketed shuffle keeps.
 * All that it promises is that groups which share their route keys come out one after another.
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

  private final Shuffle shuffle;
  private final GroupByOperator grouping;
  private final Set<Integer> routeKeys;

  SortReliance(Shuffle shuffle, GroupByOperator grouping, Set<Integer> routeKeys) {
    this.shuffle = shuffle;
    this.grouping = grouping;
    this.routeKeys = routeKeys;
  }

  Verdict isAbsent() {
    List<Operator<?>> later = OperatorGraph.downstream(grouping);
    later.remove(grouping);
    boolean isShared =
        shuffle.sinks.keySet().stream().anyMatch(it -> it.getConf().isDeduplicated());
    // For a LIMIT, Hive filters out rows of all but the first keys, and leaves those groups
    // partial.
    return Verdict.require(
            shuffle.sinks.keySet().stream().allMatch(it -> it.getConf().getTopN() < 0)
                && later.stream().noneMatch(LimitOperator.class::isInstance),
            "the shuffle keeps only the first keys, for a LIMIT")
        .and(
            () -> !isShared || servesOnlyGroupings(later),
            "Hive has merged the shuffle with one that sorts or distributes")
        .and(
            () -> later.stream().allMatch(this::isIndifferent),
            "a later operator relies on the order or the hash of the shuffle");
  }

  /** Hive notes that it has merged shuffles, but not which. So there must be no other candidate. */
  private boolean servesOnlyGroupings(List<Operator<?>> later) {
    QueryProperties clauses = shuffle.vertex.clauses();
    boolean mergesOrderBy =
        shuffle.vertex.conf().getInt("hive.optimize.reducededuplication.min.reducer", 4) <= 1;
    return later.stream().anyMatch(SortReliance::isSortedGrouping)
        && !clauses.hasSortBy()
        && !clauses.hasClusterBy()
        && !clauses.hasDistributeBy()
        && !(mergesOrderBy && clauses.hasOrderBy())
        && later.stream()
            .filter(FileSinkOperator.class::isInstance)
            .allMatch(it -> takesAnyOrder(((FileSinkOperator) it).getConf()));
  }

  private static boolean takesAnyOrder(FileSinkDesc file) {
    Table table = file.getTable();
    return (file.getDpSortState() == null || file.getDpSortState() == FileSinkDesc.DPSortState.NONE)
        && (table == null || (table.getNumBuckets() <= 0 && !table.isNonNative()))
        && file.getWriteType() != AcidUtils.Operation.UPDATE
        && file.getWriteType() != AcidUtils.Operation.DELETE;
  }

  private static boolean isSortedGrouping(Operator<?> operator) {
    return operator instanceof GroupByOperator
        && ((GroupByOperator) operator).getConf().getMode() != GroupByDesc.Mode.HASH;
  }

  private boolean isIndifferent(Operator<?> operator) {
    Object desc = operator.getConf();
    if (desc instanceof GroupByDesc) {
      return !isSortedGrouping(operator) || groupsByRoute((GroupByOperator) operator);
    }
    if (desc instanceof MapJoinDesc) {
      return !((MapJoinDesc) desc).isBucketMapJoin()
          && !((MapJoinDesc) desc).isDynamicPartitionHashJoin()
          && !(desc instanceof CommonMergeJoinDesc);
    }
    if (desc instanceof ReduceSinkDesc) {
      return !((ReduceSinkDesc) desc).isForwarding();
    }
    return desc instanceof FileSinkDesc || INDIFFERENT.contains(operator.getType());
  }

  /** Such a GROUP BY ends a group when its keys change, so it needs no order among the groups. */
  private boolean groupsByRoute(GroupByOperator later) {
    GroupByDesc desc = later.getConf();
    Set<Integer> keys = new HashSet<>();
    for (ExprNodeDesc key : desc.getKeys()) {
      keys.add(keyOf(key, later.getParentOperators().get(0)));
    }
    return desc.getAggregators().stream().noneMatch(AggregationDesc::getDistinct)
        && (keys.isEmpty()
            || (desc.getMode() == GroupByDesc.Mode.COMPLETE
                && !desc.isGroupingSetsPresent()
                && keys.equals(routeKeys)));
  }

  /** Follows a column back through selects and filters to a key of the grouping, or returns -1. */
  private int keyOf(ExprNodeDesc expression, Operator<?> source) {
    if (!(expression instanceof ExprNodeColumnDesc)) {
      return -1;
    }
    String name = ((ExprNodeColumnDesc) expression).getColumn();
    if (source.equals(grouping)) {
      return grouping.getConf().getOutputColumnNames().indexOf(name);
    }
    if (source instanceof SelectOperator && !((SelectDesc) source.getConf()).isSelStarNoCompute()) {
      SelectDesc select = (SelectDesc) source.getConf();
      int index = select.getOutputColumnNames().indexOf(name);
      return index < 0
          ? -1
          : keyOf(select.getColList().get(index), source.getParentOperators().get(0));
    }
    return source instanceof SelectOperator || source instanceof FilterOperator
        ? keyOf(expression, source.getParentOperators().get(0))
        : -1;
  }
}
