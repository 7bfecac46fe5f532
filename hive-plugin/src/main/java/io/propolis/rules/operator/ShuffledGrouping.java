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
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.CompilationOpContext;
import org.apache.hadoop.hive.ql.exec.GroupByOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.AggregationDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;
import org.apache.hadoop.hive.ql.plan.PlanUtils;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/** A GROUP BY of Hive's around one shuffle, and what it is to become. */
final class ShuffledGrouping {
  /** Stands for an output that Hive has pruned. None of its own names has such a sign. */
  private static final String UNREAD_ID = "<id>";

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
    shuffle.sinks().forEach(it -> GroupingSource.of(it, last).ifPresent(found.sources::add));
    for (String name : last.getOutputColumnNames()) {
      Optional.ofNullable(found.last.getSchema().getColumnInfo(name))
          .ifPresent(column -> found.outputTypes.add(column.getType()));
    }
    return found.sources.size() == shuffle.sinks().size()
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
              .mapToInt(argument -> source.keys.size() + Splice.indexIn(arguments, argument))
              .toArray());
    }
    columns.addAll(arguments);
    grouping.routeKeys = source.routeKeys.stream().mapToInt(Integer::intValue).toArray();
    grouping.groupingSets.addAll(source.groupingSets);
    grouping.buckets = shuffle.buckets(shuffle.feeds.get(0).rows());
    return grouping;
  }

  /** The branches of a union have copies of one source, so the first stands for all. */
  private boolean keepsKeyTypes() {
    GroupingSource source = sources.get(0);
    int keys = outputTypes.size() - source.aggregates.size();
    return keys >= source.keys.size() - (source.groupingSets.isEmpty() ? 0 : 1)
        && Splice.typesOf(source.keys).subList(0, keys).equals(outputTypes.subList(0, keys));
  }

  /** Names the outputs by which Hive partitions. The id of a grouping set may be none of them. */
  Set<String> routeNames() {
    List<String> names = last.getConf().getOutputColumnNames();
    int keys = names.size() - sources.get(0).aggregates.size();
    return sources.get(0).routeKeys.stream()
        .map(key -> key < keys ? names.get(key) : UNREAD_ID)
        .collect(Collectors.toSet());
  }

  /** Replaces Hive's operators by ours. */
  void replace() {
    CompilationOpContext context = last.getCompilationOpContext();
    for (GroupingSource source : sources) {
      GroupingDesc.Partial desc = new GroupingDesc.Partial();
      List<ExprNodeDesc> columns = fill(desc, source, source.sink);
      shuffle
          .feeds
          .get(0)
          .replace(source.sink, source.first, columns, new PartialAggregateOperator(context, desc));
    }
    GroupingDesc.Final desc = new GroupingDesc.Final();
    fill(desc, sources.get(0), last);
    desc.outputNames.addAll(last.getConf().getOutputColumnNames());
    desc.outputTypes.addAll(outputTypes);
    Splice.replaceReducer(shuffle, new HashAggregateOperator(context, desc));
  }

  private List<ExprNodeDesc> fill(GroupingDesc desc, GroupingSource source, Operator<?> replaced) {
    List<ExprNodeDesc> columns = new ArrayList<>();
    desc.grouping = describe(source, columns);
    desc.keys = Objects.toString(PlanUtils.getExprListString(source.keys), "");
    desc.memoryShare = Splice.memoryShare(shuffle.vertex);
    desc.setStatistics(Splice.copy(replaced.getStatistics()));
    return columns;
  }
}
