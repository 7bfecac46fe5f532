package io.propolis.rules.operator;

import io.propolis.exec.accumulate.Aggregate;
import io.propolis.exec.group.Grouping;
import io.propolis.exec.operator.GroupingDesc;
import io.propolis.exec.operator.HashAggregateOperator;
import io.propolis.exec.operator.PartialAggregateOperator;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.CompilationOpContext;
import org.apache.hadoop.hive.ql.exec.GroupByOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.AggregationDesc;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDescUtils;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;
import org.apache.hadoop.hive.ql.plan.PlanUtils;
import org.apache.hadoop.hive.ql.plan.ReduceWork;
import org.apache.hadoop.hive.ql.plan.SelectDesc;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/** A GROUP BY of Hive's around one shuffle, and what it is to become. */
final class ShuffledGrouping {
  /** So many groups fit a core's cache. */
  private static final long ROWS_PER_BUCKET = 1 << 14;

  /** An estimate may be far too low, and a few empty buckets cost nothing. */
  private static final int MIN_BUCKETS = 64;

  private static final int MAX_BUCKETS = 2048;

  /** The part of Hive's share for hash aggregation that our tables may fill. */
  private static final double MEMORY_SHARE = 0.8;

  final Shuffle shuffle;
  final GroupByOperator last;
  final List<GroupingSource> sources = new ArrayList<>();
  private final List<TypeInfo> outputTypes = new ArrayList<>();

  private ShuffledGrouping(Shuffle shuffle) {
    this.shuffle = shuffle;
    last = (GroupByOperator) shuffle.reducer.getReducer();
  }

  static Optional<ShuffledGrouping> of(Shuffle shuffle) {
    if (!(shuffle.reducer.getReducer() instanceof GroupByOperator)) {
      return Optional.empty();
    }
    ShuffledGrouping found = new ShuffledGrouping(shuffle);
    GroupByDesc last = found.last.getConf();
    shuffle.sinks.keySet().forEach(it -> GroupingSource.of(it, last).ifPresent(found.sources::add));
    for (String name : last.getOutputColumnNames()) {
      Optional.ofNullable(found.last.getSchema().getColumnInfo(name))
          .ifPresent(column -> found.outputTypes.add(column.getType()));
    }
    return found.sources.size() == shuffle.sinks.size()
            && found.outputTypes.size() == last.getOutputColumnNames().size()
            && found.keepsKeyTypes()
        ? Optional.of(found)
        : Optional.empty();
  }

  /** Describes it for the tasks, and lists the columns that it takes from one source. */
  private Grouping describe(GroupingSource source, List<ExprNodeDesc> columns) {
    Grouping grouping = new Grouping();
    columns.addAll(source.keys);
    source.keys.forEach(key -> grouping.keyTypes.add(key.getTypeInfo()));
    int firstResult = outputTypes.size() - source.aggregates.size();
    List<ExprNodeDesc> arguments = new ArrayList<>();
    for (AggregationDesc function : source.aggregates) {
      Aggregate aggregate =
          new Aggregate(function, outputTypes.get(firstResult + grouping.aggregates.size()));
      grouping.aggregates.add(aggregate);
      grouping.arguments.add(
          aggregate.arguments().stream()
              .mapToInt(argument -> source.keys.size() + indexIn(arguments, argument))
              .toArray());
    }
    columns.addAll(arguments);
    grouping.routeKeys = source.routeKeys.stream().mapToInt(Integer::intValue).toArray();
    grouping.groupingSets.addAll(source.groupingSets);
    grouping.buckets = buckets();
    return grouping;
  }

  /** Two calls of {@code rand()} are two columns, though they look alike. */
  private static int indexIn(List<ExprNodeDesc> columns, ExprNodeDesc column) {
    int index = ExprNodeDescUtils.indexOf(column, columns);
    if (index >= 0 && ExprNodeDescUtils.isDeterministic(column)) {
      return index;
    }
    columns.add(column);
    return columns.size() - 1;
  }

  /** Each partition gets the same number of buckets. */
  private int buckets() {
    double rows = sources.stream().mapToDouble(it -> (double) Shuffle.rowsOf(it.sink)).sum();
    double wanted = Math.min(MAX_BUCKETS, Math.max(MIN_BUCKETS, rows / ROWS_PER_BUCKET));
    return shuffle.partitions() * (int) Math.ceil(wanted / shuffle.partitions());
  }

  /** The branches of a union have copies of one source, so the first stands for all. */
  private boolean keepsKeyTypes() {
    GroupingSource source = sources.get(0);
    int keys = outputTypes.size() - source.aggregates.size();
    return keys >= source.keys.size() - (source.groupingSets.isEmpty() ? 0 : 1)
        && typesOf(source.keys).subList(0, keys).equals(outputTypes.subList(0, keys));
  }

  private static List<TypeInfo> typesOf(List<ExprNodeDesc> columns) {
    return columns.stream().map(ExprNodeDesc::getTypeInfo).collect(Collectors.toList());
  }

  /** Replaces Hive's operators by ours. */
  void replace() {
    CompilationOpContext context = last.getCompilationOpContext();
    for (int i = 0; i < sources.size(); i++) {
      GroupingSource source = sources.get(i);
      GroupingDesc.Partial desc = new GroupingDesc.Partial();
      List<ExprNodeDesc> columns = fill(desc, source, source.sink);
      desc.inputTypes.addAll(typesOf(columns));
      SelectDesc end = Splice.cutBefore(source.first, columns);
      BaseWork work = Objects.requireNonNull(shuffle.sinks.get(source.sink));
      Operator<?> partial = new PartialAggregateOperator(context, desc);
      int sender = i;
      shuffle.vertex.plantAfterVectorizer(
          () -> Splice.plantSender(work, end, partial, source.sink.getConf(), sender));
    }
    GroupingDesc.Final desc = new GroupingDesc.Final();
    fill(desc, sources.get(0), last);
    desc.outputNames.addAll(last.getConf().getOutputColumnNames());
    desc.outputTypes.addAll(outputTypes);
    ReduceWork reducer = shuffle.reducer;
    Splice.cutReducer(reducer, desc.outputNames, outputTypes);
    shuffle.vertex.plantAfterVectorizer(
        () -> {
          desc.outputBatch = reducer.getVectorMode() ? reducer.getVectorizedRowBatchCtx() : null;
          Operator<?> operator = new HashAggregateOperator(context, desc);
          operator.setSchema(last.getSchema());
          Splice.plantReducer(reducer, operator);
        });
  }

  private List<ExprNodeDesc> fill(GroupingDesc desc, GroupingSource source, Operator<?> replaced) {
    List<ExprNodeDesc> columns = new ArrayList<>();
    desc.grouping = describe(source, columns);
    desc.keys = Objects.toString(PlanUtils.getExprListString(source.keys), "");
    desc.memoryShare = last.getConf().getGroupByMemoryUsage() * MEMORY_SHARE;
    desc.setStatistics(Splice.copy(replaced.getStatistics()));
    return columns;
  }
}
