package io.propolis.rules.operator;

import io.propolis.exec.column.Codec;
import io.propolis.exec.operator.DistributeOperator;
import io.propolis.exec.operator.SortOperator;
import io.propolis.exec.operator.SortingDesc;
import io.propolis.exec.sort.Distribution;
import io.propolis.exec.sort.SortedRows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.ReduceSinkOperator;
import org.apache.hadoop.hive.ql.exec.SelectOperator;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.PlanUtils;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;
import org.apache.hadoop.hive.ql.plan.SelectDesc;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;

/** A shuffle of Hive's whose reducer starts by reading the rows back, and what it is to become. */
final class ShuffledSort {
  final Shuffle shuffle;

  private final SelectOperator reader;

  /** Whether the reader calls a function, as it does to convert a value for a write. */
  private final boolean computes;

  /** What our operator is to give: the reader's outputs, or else the columns that it reads. */
  private final List<ExprNodeDesc> received;

  private final SortedRows rows = new SortedRows();
  private final Distribution distribution = new Distribution();

  /** For each sink: its keys, and then the other columns that are read or hashed. */
  private final Map<ReduceSinkOperator, List<ExprNodeDesc>> sent = new LinkedHashMap<>();

  private ShuffledSort(Shuffle shuffle, SelectOperator reader) {
    this.shuffle = shuffle;
    this.reader = reader;
    List<ExprNodeDesc> selected = reader.getConf().getColList();
    computes = selected.stream().anyMatch(it -> it.getChildren() != null);
    received = computes ? columnsOf(selected) : selected;
  }

  private static List<ExprNodeDesc> columnsOf(List<ExprNodeDesc> expressions) {
    List<ExprNodeDesc> columns = new ArrayList<>();
    for (ExprNodeDesc expression : expressions) {
      if (expression instanceof ExprNodeColumnDesc) {
        Splice.indexIn(columns, expression);
      } else if (expression.getChildren() != null) {
        columnsOf(expression.getChildren()).forEach(column -> Splice.indexIn(columns, column));
      }
    }
    return columns;
  }

  static Optional<ShuffledSort> of(Shuffle shuffle) {
    Operator<?> first = shuffle.reducer.getReducer();
    if (!(first instanceof SelectOperator)
        || ((SelectOperator) first).getConf().isSelStarNoCompute()) {
      return Optional.empty();
    }
    ShuffledSort found = new ShuffledSort(shuffle, (SelectOperator) first);
    return Optional.of(found).filter(it -> shuffle.sinks().stream().allMatch(found::add));
  }

  /** The branches of a union have copies of one sink. */
  private boolean add(ReduceSinkOperator sink) {
    ReduceSinkDesc desc = sink.getConf();
    List<ExprNodeDesc> all = new ArrayList<>(desc.getKeyCols());
    Map<String, Integer> places = new HashMap<>();
    List<Integer> outputs = new ArrayList<>();
    for (ExprNodeDesc output : received) {
      if (output instanceof ExprNodeColumnDesc) {
        String name = ((ExprNodeColumnDesc) output).getColumn();
        int key =
            name.startsWith("KEY.")
                ? desc.getOutputKeyColumnNames().indexOf(name.substring(4))
                : -1;
        Lineage.sentAs(name, desc)
            .filter(it -> it.getTypeInfo().equals(output.getTypeInfo()))
            .ifPresent(
                it ->
                    outputs.add(
                        places.computeIfAbsent(
                            name, unused -> key < 0 ? Splice.indexIn(all, it) : key)));
      } else if (output instanceof ExprNodeConstantDesc) {
        outputs.add(Splice.indexIn(all, output));
      }
    }
    boolean hashesKeys =
        desc.getReducerTraits().contains(ReduceSinkDesc.ReducerTraits.UNIFORM)
            && !desc.getKeyCols().isEmpty();
    distribution.version = desc.getBucketingVersion();
    distribution.keyProperties = hashesKeys ? desc.getKeySerializeInfo().getProperties() : null;
    distribution.columns =
        hashesKeys
            ? IntStream.range(0, desc.getKeyCols().size()).toArray()
            : desc.getPartitionCols().stream().mapToInt(it -> Splice.indexIn(all, it)).toArray();
    List<TypeInfo> types = Splice.typesOf(all);
    int[] read = outputs.stream().mapToInt(Integer::intValue).toArray();
    boolean isLikeOthers =
        sent.isEmpty() || (types.equals(rows.types) && Arrays.equals(read, rows.outputs));
    rows.types = types;
    rows.outputs = read;
    rows.orderKeys = keysOf(desc);
    sent.put(sink, all);
    return isLikeOthers
        && sink.getNumParent() == 1
        && !all.isEmpty()
        && !(computes && received.isEmpty())
        && read.length == received.size();
  }

  private static List<SortedRows.Key> keysOf(ReduceSinkDesc sink) {
    List<SortedRows.Key> keys = new ArrayList<>();
    for (int i = 0; i < sink.getKeyCols().size(); i++) {
      SortedRows.Key key = new SortedRows.Key();
      key.isDescending = sink.getOrder().charAt(i) == '-';
      key.nullsFirst = sink.getNullOrder().charAt(i) == 'a';
      keys.add(key);
    }
    return keys;
  }

  /** A vector may have more bits of a FLOAT than Hive sorts by, while a key must keep -0.0. */
  boolean hasKnownTypes() {
    return rows.types.stream().allMatch(type -> Codec.supports(type, false))
        && rows.types.subList(0, rows.orderKeys.size()).stream()
            .allMatch(
                it -> it instanceof PrimitiveTypeInfo && !it.equals(TypeInfoFactory.floatTypeInfo));
  }

  /** Replaces Hive's operators by ours. */
  void replace() {
    Feed feed = shuffle.feeds.get(0);
    rows.buckets = shuffle.partitions();
    for (int i = 0; i < rows.types.size(); i++) {
      rows.keys.set(i, Codec.isOwnKey(rows.types.get(i)));
    }
    sent.forEach(
        (sink, columns) -> {
          SortingDesc.Input desc = fill(new SortingDesc.Input(), sink);
          desc.distribution = distribution;
          desc.keys =
              Objects.toString(PlanUtils.getExprListString(sink.getConf().getPartitionCols()), "");
          feed.replace(
              sink, sink, columns, new DistributeOperator(sink.getCompilationOpContext(), desc));
        });
    SortingDesc.Output desc = fill(new SortingDesc.Output(), reader);
    desc.order = Splice.orderOf(rows, sent.values().iterator().next());
    desc.outputNames.addAll(
        computes ? Splice.namesFor(received) : reader.getConf().getOutputColumnNames());
    desc.outputTypes.addAll(Splice.typesOf(received));
    Operator<SelectDesc> sorted =
        Splice.replaceReducer(shuffle, new SortOperator(reader.getCompilationOpContext(), desc));
    if (computes) {
      computeAfter(sorted, desc.outputNames);
    }
    feed.sortChunks();
  }

  /** Puts the reader back after our operator, so that a function stays after the shuffle. */
  private void computeAfter(Operator<?> sorted, List<String> names) {
    Map<String, ExprNodeDesc> outputs = new HashMap<>();
    for (int i = 0; i < received.size(); i++) {
      outputs.put(
          ((ExprNodeColumnDesc) received.get(i)).getColumn(),
          new ExprNodeColumnDesc(received.get(i).getTypeInfo(), names.get(i), "", false));
    }
    SelectDesc select = reader.getConf();
    select.setColList(
        Lineage.inline(select.getColList(), name -> Optional.ofNullable(outputs.get(name)))
            .orElseThrow(IllegalStateException::new));
    Splice.moveChildren(sorted, reader);
    Splice.link(sorted, reader);
  }

  private <D extends SortingDesc> D fill(D desc, Operator<?> replaced) {
    desc.rows = rows;
    desc.memoryShare = Splice.memoryShare(shuffle.vertex);
    desc.setStatistics(Splice.copy(replaced.getStatistics()));
    return desc;
  }
}
