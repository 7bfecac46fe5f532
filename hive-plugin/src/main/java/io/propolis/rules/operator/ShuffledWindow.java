package io.propolis.rules.operator;

import io.propolis.exec.column.Codec;
import io.propolis.exec.operator.WindowInputOperator;
import io.propolis.exec.operator.WindowOperator;
import io.propolis.exec.operator.WindowingDesc;
import io.propolis.exec.sort.SortedRows;
import io.propolis.exec.window.Ranking;
import io.propolis.exec.window.WindowCall;
import io.propolis.exec.window.Windowing;
import io.propolis.rules.common.WindowOperators;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.PTFOperator;
import org.apache.hadoop.hive.ql.exec.ReduceSinkOperator;
import org.apache.hadoop.hive.ql.exec.SelectOperator;
import org.apache.hadoop.hive.ql.parse.LeadLagInfo;
import org.apache.hadoop.hive.ql.parse.PTFInvocationSpec;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDescUtils;
import org.apache.hadoop.hive.ql.plan.PlanUtils;
import org.apache.hadoop.hive.ql.plan.SelectDesc;
import org.apache.hadoop.hive.ql.plan.ptf.OrderExpressionDef;
import org.apache.hadoop.hive.ql.plan.ptf.WindowFunctionDef;
import org.apache.hadoop.hive.ql.plan.ptf.WindowTableFunctionDef;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/** A window of Hive's after its shuffle, and what it is to become. */
final class ShuffledWindow {
  final Shuffle shuffle;
  final PTFOperator window;
  boolean hasKnownCalls = true;

  private final WindowTableFunctionDef definition;
  private final Windowing windowing = new Windowing();

  /** What is sent, as expressions on the input of Hive's operator, and on that of each sink. */
  private final List<ExprNodeDesc> columns = new ArrayList<>();

  private final Map<ReduceSinkOperator, List<ExprNodeDesc>> sent = new LinkedHashMap<>();
  private final WindowingDesc.Output output = new WindowingDesc.Output();

  private ShuffledWindow(Shuffle shuffle, PTFOperator window) {
    this.shuffle = shuffle;
    this.window = window;
    definition = (WindowTableFunctionDef) window.getConf().getFuncDef();
  }

  static Optional<ShuffledWindow> of(Shuffle shuffle) {
    Operator<?> first = shuffle.reducer.getReducer();
    // Hive leaves out the select if no column is sent.
    boolean selects = first instanceof SelectOperator && first.getNumChild() == 1;
    SelectDesc input =
        selects
            ? (SelectDesc) first.getConf()
            : new SelectDesc(new ArrayList<>(), new ArrayList<>());
    Operator<?> second = selects ? first.getChildOperators().get(0) : first;
    if (input.isSelStarNoCompute()
        || !(second instanceof PTFOperator)
        || !((PTFOperator) second).getConf().forWindowing()) {
      return Optional.empty();
    }
    ShuffledWindow found = new ShuffledWindow(shuffle, (PTFOperator) second);
    found.addKeys();
    found.definition.getWindowFunctions().forEach(found::addCall);
    found.addOutputs(input);
    for (ReduceSinkOperator sink : shuffle.sinks()) {
      Lineage.inline(found.columns, name -> Lineage.selectedAs(name, input))
          .flatMap(received -> Lineage.inline(received, it -> Lineage.sentAs(it, sink.getConf())))
          .filter(it -> sink.getNumParent() == 1)
          .ifPresent(columns -> found.sent.put(sink, columns));
    }
    return Optional.of(found).filter(it -> it.sent.size() == shuffle.sinks().size());
  }

  private void addKeys() {
    WindowOperators.partitionKeys(window).forEach(this::addKey);
    windowing.partitionKeys = columns.size();
    for (OrderExpressionDef order : definition.getOrder().getExpressions()) {
      if (addKey(order.getExprNode())) {
        SortedRows.Key key = new SortedRows.Key();
        key.isDescending = order.getOrder() == PTFInvocationSpec.Order.DESC;
        key.nullsFirst = order.getNullOrder() == PTFInvocationSpec.NullOrder.NULLS_FIRST;
        windowing.orderKeys.add(key);
      }
    }
  }

  /** A constant tells no rows apart, and neither does a key that has been listed before. */
  private boolean addKey(ExprNodeDesc key) {
    if (key instanceof ExprNodeConstantDesc || ExprNodeDescUtils.indexOf(key, columns) >= 0) {
      return false;
    }
    windowing.keys.set(columns.size());
    return columns.add(key);
  }

  /** Finds or adds a column. One that a key would change, as it does -0.0, is sent twice. */
  private int indexOf(ExprNodeDesc value, boolean isKey) {
    boolean isOwnKey = Codec.isOwnKey(value.getTypeInfo());
    for (int i = 0; i < columns.size(); i++) {
      if (columns.get(i).isSame(value) && (isOwnKey || windowing.keys.get(i) == isKey)) {
        return i;
      }
    }
    windowing.keys.set(columns.size(), isKey || isOwnKey);
    columns.add(value);
    return columns.size() - 1;
  }

  private void addCall(WindowFunctionDef function) {
    TypeInfo type = window.getSchema().getColumnInfo(function.getAlias()).getType();
    Optional<WindowCall> call = WindowCalls.of(function, type, this::indexOf);
    call.ifPresent(windowing.calls::add);
    hasKnownCalls &= call.isPresent() && (!call.get().frame.measures() || hasMeasuredKey());
    output.outputNames.add(function.getAlias());
    output.outputTypes.add(type);
  }

  /** Hive's modes give a distance between decimals or strings no one meaning. */
  private boolean hasMeasuredKey() {
    return definition.getOrder().getExpressions().size() == 1
        && windowing.orderKeys.size() == 1
        && columns
            .get(windowing.partitionKeys)
            .getTypeString()
            .matches("(tiny|small|big)?int|float|double|date|timestamp");
  }

  /** Hive's operator passes on all of its input, which has the keys and the arguments. */
  private void addOutputs(SelectDesc input) {
    List<Integer> outputs = new ArrayList<>();
    for (int i = 0; i < input.getColList().size(); i++) {
      String name = input.getOutputColumnNames().get(i);
      TypeInfo type = input.getColList().get(i).getTypeInfo();
      if (Lineage.isRead(name, window)) {
        outputs.add(indexOf(new ExprNodeColumnDesc(type, name, null, false), false));
        output.outputNames.add(name);
        output.outputTypes.add(type);
      }
    }
    windowing.outputs = outputs.stream().mapToInt(Integer::intValue).toArray();
    if (columns.isEmpty()) {
      columns.add(new ExprNodeConstantDesc(0));
    }
    windowing.types.addAll(Splice.typesOf(columns));
  }

  boolean hasKnownTypes() {
    int firstOrderKey = windowing.partitionKeys;
    return IntStream.range(0, columns.size())
            .allMatch(i -> Codec.supports(windowing.types.get(i), windowing.keys.get(i)))
        && windowing.types.subList(firstOrderKey, keyCount()).stream()
            .allMatch(PrimitiveTypeInfo.class::isInstance)
        && sent.values().stream().allMatch(it -> Splice.typesOf(it).equals(windowing.types));
  }

  private int keyCount() {
    return windowing.partitionKeys + windowing.orderKeys.size();
  }

  /**
   * Tests that all may be computed once, before the shuffle. Hive sorts by one call of {@code
   * rand()}, and makes another for each use of the key after that, which only a numbering ignores.
   */
  boolean isMovable() {
    boolean onlyNumbers =
        windowing.calls.stream()
            .allMatch(it -> it.ranking == Ranking.ROW_NUMBER || it.ranking == Ranking.NTILE);
    LeadLagInfo nested = window.getConf().getLlInfo();
    return (nested == null || nested.getLeadLagExprs() == null)
        && IntStream.range(0, columns.size())
            .filter(i -> !onlyNumbers || i < windowing.partitionKeys || i >= keyCount())
            .allMatch(i -> ExprNodeDescUtils.isDeterministic(columns.get(i)));
  }

  /** Names the keys of PARTITION BY among the outputs. */
  Set<String> routeNames() {
    return columns.subList(0, windowing.partitionKeys).stream()
        .map(ExprNodeDesc::getExprString)
        .collect(Collectors.toSet());
  }

  /** Replaces Hive's operators by ours. */
  void replace() {
    Feed feed = shuffle.feeds.get(0);
    windowing.buckets = windowing.partitionKeys == 0 ? 1 : shuffle.buckets(feed.rows());
    RankLimit.find(window, output.outputNames, windowing);
    sent.forEach(
        (sink, list) -> {
          WindowingDesc.Input desc = fill(new WindowingDesc.Input(), list, sink);
          feed.replace(
              sink, sink, list, new WindowInputOperator(sink.getCompilationOpContext(), desc));
        });
    fill(output, sent.values().iterator().next(), window);
    shuffle.reducer.setReducer(window);
    Splice.replaceReducer(shuffle, new WindowOperator(window.getCompilationOpContext(), output));
  }

  private <D extends WindowingDesc> D fill(D desc, List<ExprNodeDesc> list, Operator<?> replaced) {
    desc.windowing = windowing;
    desc.keys =
        Objects.toString(PlanUtils.getExprListString(list.subList(0, windowing.partitionKeys)), "");
    desc.order = Splice.orderOf(windowing, list);
    desc.memoryShare = Splice.memoryShare(shuffle.vertex);
    desc.setStatistics(Splice.copy(replaced.getStatistics()));
    return desc;
  }
}
