package io.propolis.rules.operator;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.hive.ql.exec.GroupByOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.ReduceSinkOperator;
import org.apache.hadoop.hive.ql.plan.AggregationDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDescUtils;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator;
import org.jspecify.annotations.Nullable;

/**
 * What one sink contributes to a reducer's GROUP BY: the keys and the aggregates' parameters, as
 * expressions on the rows before Hive's partial aggregation, or before the sink if there is none.
 */
final class GroupingSource {
  private static final Pattern DISTINCT_COLUMN = Pattern.compile("KEY\\.\\w+:(\\d+)\\._col(\\d+)");

  final ReduceSinkOperator sink;

  /** The first operator that is to be replaced. */
  final Operator<?> first;

  final List<ExprNodeDesc> keys = new ArrayList<>();
  final List<AggregationDesc> aggregates = new ArrayList<>();
  final List<Long> groupingSets = new ArrayList<>();

  /** The keys by which Hive partitions. They are fewer than all if it has saved a later shuffle. */
  final Set<Integer> routeKeys = new TreeSet<>();

  /** Whether a DISTINCT aggregate reads a key that a grouping set leaves out. */
  boolean readsBlankedKey;

  private final ReduceSinkDesc shuffle;
  private final @Nullable GroupByDesc partial;

  private GroupingSource(ReduceSinkOperator sink, Operator<?> first) {
    this.sink = sink;
    this.first = first;
    shuffle = sink.getConf();
    partial = first instanceof GroupByOperator ? ((GroupByOperator) first).getConf() : null;
  }

  /** Finds none where the operators are not as Hive plans a plain GROUP BY. */
  static Optional<GroupingSource> of(ReduceSinkOperator sink, GroupByDesc last) {
    Operator<?> first = sink;
    // Hive makes the values of a lone count(DISTINCT) unique in the mode PARTIAL2.
    boolean merges =
        last.getMode() == GroupByDesc.Mode.MERGEPARTIAL
            || (last.getMode() == GroupByDesc.Mode.PARTIAL2 && last.getAggregators().isEmpty());
    if (merges && sink.getNumParent() == 1) {
      first = sink.getParentOperators().get(0);
      if (!(first instanceof GroupByOperator)
          || ((GroupByOperator) first).getConf().getMode() != GroupByDesc.Mode.HASH
          || first.getNumChild() != 1) {
        return Optional.empty();
      }
    } else if (last.getMode() != GroupByDesc.Mode.COMPLETE) {
      return Optional.empty();
    }
    GroupingSource source = new GroupingSource(sink, first);
    return first.getNumParent() == 1
            && !last.isGroupingSetsPresent()
            && source.readKeys(last)
            && source.readAggregates(last)
        ? Optional.of(source)
        : Optional.empty();
  }

  /** Returns what the sink computes for one of the reducer's columns or constants. */
  private Optional<ExprNodeDesc> atSink(ExprNodeDesc received) {
    if (!(received instanceof ExprNodeColumnDesc)) {
      return Optional.of(received).filter(ExprNodeConstantDesc.class::isInstance);
    }
    String name = ((ExprNodeColumnDesc) received).getColumn();
    Matcher distinct = DISTINCT_COLUMN.matcher(name);
    if (distinct.matches()) {
      List<Integer> columns =
          shuffle.getDistinctColumnIndices().get(Integer.parseInt(distinct.group(1)));
      return Optional.of(
          shuffle.getKeyCols().get(columns.get(Integer.parseInt(distinct.group(2)))));
    }
    return Lineage.sentAs(name, shuffle);
  }

  /** Returns the position of a column among the results of the partial aggregation, or -1. */
  private int positionInPartial(ExprNodeDesc sent) {
    return partial != null && sent instanceof ExprNodeColumnDesc
        ? partial.getOutputColumnNames().indexOf(((ExprNodeColumnDesc) sent).getColumn())
        : -1;
  }

  private boolean readKeys(GroupByDesc last) {
    boolean hasSets = partial != null && partial.isGroupingSetsPresent();
    List<ExprNodeDesc> sentKeys = new ArrayList<>();
    for (ExprNodeDesc received : last.getKeys()) {
      ExprNodeDesc sent = atSink(received).orElse(null);
      if (sent == null) {
        return false;
      }
      if (partial == null || (sent instanceof ExprNodeConstantDesc && !hasSets)) {
        keys.add(sent);
      } else if (positionInPartial(sent) == keys.size() && keys.size() < partial.getKeys().size()) {
        keys.add(partial.getKeys().get(keys.size()));
      } else {
        return false;
      }
      sentKeys.add(sent);
    }
    for (ExprNodeDesc column : shuffle.getPartitionCols()) {
      if (!(column instanceof ExprNodeConstantDesc)) {
        routeKeys.add(ExprNodeDescUtils.indexOf(column, sentKeys));
      }
    }
    for (int key = 0; key < keys.size(); key++) {
      if (sentKeys.get(key) instanceof ExprNodeConstantDesc || !shuffle.isDeduplicated()) {
        routeKeys.add(key);
      }
    }
    if (partial != null && hasSets) {
      groupingSets.addAll(partial.getListGroupingSets());
      if (partial.getGroupingSetPosition() != keys.size() - 1) {
        return false;
      }
    }
    return !routeKeys.contains(-1);
  }

  private boolean readAggregates(GroupByDesc last) {
    List<AggregationDesc> finals = last.getAggregators();
    if (partial != null && partial.getAggregators().size() != finals.size()) {
      return false;
    }
    for (int i = 0; i < finals.size(); i++) {
      List<ExprNodeDesc> sent = new ArrayList<>();
      finals.get(i).getParameters().forEach(it -> atSink(it).ifPresent(sent::add));
      if (sent.size() != finals.get(i).getParameters().size()) {
        return false;
      }
      AggregationDesc function = partial == null ? finals.get(i) : partial.getAggregators().get(i);
      if (partial != null
          && !function.getDistinct()
          && positionInPartial(sent.get(0)) != partial.getKeys().size() + i) {
        return false;
      }
      readsBlankedKey |=
          !groupingSets.isEmpty()
              && sent.stream()
                  .map(this::positionInPartial)
                  .anyMatch(at -> at >= 0 && at < keys.size());
      aggregates.add(
          new AggregationDesc(
              function.getGenericUDAFName(),
              function.getGenericUDAFEvaluator(),
              partial == null ? sent : function.getParameters(),
              function.getDistinct(),
              GenericUDAFEvaluator.Mode.COMPLETE));
    }
    return true;
  }
}
