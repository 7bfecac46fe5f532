package io.propolis.rules.operator;

import io.propolis.api.Vertex;
import io.propolis.api.plan.OperatorGraph;
import io.propolis.exec.operator.OwnDesc;
import io.propolis.exec.shuffle.ChunkSinkOperator;
import io.propolis.exec.sort.SortedRows;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.ql.exec.ColumnInfo;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.OperatorFactory;
import org.apache.hadoop.hive.ql.exec.RowSchema;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatchCtx;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDescUtils;
import org.apache.hadoop.hive.ql.plan.OperatorDesc;
import org.apache.hadoop.hive.ql.plan.PlanUtils;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;
import org.apache.hadoop.hive.ql.plan.ReduceWork;
import org.apache.hadoop.hive.ql.plan.SelectDesc;
import org.apache.hadoop.hive.ql.plan.Statistics;
import org.apache.hadoop.hive.ql.plan.TableDesc;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.jspecify.annotations.Nullable;

/**
 * Puts our operators at the two ends of a shuffle, in two steps. First each end gets a plain select
 * of the columns that our operator takes or gives. Hive's vectorizer treats that like any other,
 * and so compiles the expressions and lays out the batches. Then our operators go in beside it.
 */
final class Splice {
  /** The part of Hive's share for hash aggregation that our tables may fill. */
  private static final double MEMORY_SHARE = 0.8;

  private Splice() {}

  static double memoryShare(Vertex vertex) {
    return vertex.conf().getFloat("hive.map.aggr.hash.percentmemory", 0.5f) * MEMORY_SHARE;
  }

  static List<TypeInfo> typesOf(List<ExprNodeDesc> columns) {
    return columns.stream().map(ExprNodeDesc::getTypeInfo).collect(Collectors.toList());
  }

  /** Describes the keys of an order, given the columns that are sent. */
  static String orderOf(SortedRows rows, List<ExprNodeDesc> columns) {
    StringJoiner order = new StringJoiner(", ");
    for (int i = 0; i < rows.orderKeys.size(); i++) {
      SortedRows.Key key = rows.orderKeys.get(i);
      order.add(
          columns.get(rows.partitionKeys + i).getExprString()
              + (key.isDescending ? " DESC" : " ASC")
              + (key.nullsFirst ? " NULLS FIRST" : " NULLS LAST"));
    }
    return order.toString();
  }

  /** Finds or adds a column. Two calls of {@code rand()} are two, though they look alike. */
  static int indexIn(List<ExprNodeDesc> columns, ExprNodeDesc column) {
    int index = ExprNodeDescUtils.indexOf(column, columns);
    if (index >= 0 && ExprNodeDescUtils.isDeterministic(column)) {
      return index;
    }
    columns.add(column);
    return columns.size() - 1;
  }

  /** Names some columns as Hive does, by their positions. */
  static List<String> namesFor(List<ExprNodeDesc> columns) {
    List<String> names = new ArrayList<>();
    columns.forEach(column -> names.add(HiveConf.getColumnInternalName(names.size())));
    return names;
  }

  /** Ends a branch in a select of some expressions, in place of one child and all after it. */
  static Operator<SelectDesc> cut(
      Operator<?> parent, Operator<?> child, List<ExprNodeDesc> columns) {
    Operator<SelectDesc> select = select(child, columns, namesFor(columns));
    select.getConf().setStatistics(copy(parent.getStatistics()));
    parent.replaceChild(child, select);
    select.getParentOperators().add(parent);
    return select;
  }

  /** Returns a select of an operator's outputs, which holds its place. */
  static Operator<SelectDesc> placeholder(Operator<? extends OwnDesc> operator, String prefix) {
    OwnDesc desc = operator.getConf();
    List<ExprNodeDesc> columns = new ArrayList<>();
    for (String name : desc.outputNames) {
      columns.add(
          new ExprNodeColumnDesc(desc.outputTypes.get(columns.size()), prefix + name, "", false));
    }
    Operator<SelectDesc> select = select(operator, columns, desc.outputNames);
    operator.setSchema(select.getSchema());
    return select;
  }

  /**
   * Makes an operator that reads chunks the first of a reducer. For the vectorizer, the reducer
   * reads that operator's outputs instead. Returns the select that holds its place.
   */
  static Operator<SelectDesc> replaceReducer(
      Shuffle shuffle, Operator<? extends OwnDesc> operator) {
    ReduceWork work = shuffle.reducer;
    OwnDesc desc = operator.getConf();
    Operator<SelectDesc> select = placeholder(operator, "VALUE.");
    setRecords(work, desc.outputNames, desc.outputTypes, 0);
    setReducer(work, select);
    shuffle.vertex.plantAfterVectorizer(
        () -> {
          desc.outputBatch = work.getVectorMode() ? work.getVectorizedRowBatchCtx() : null;
          plantReducer(work, operator);
        });
    return select;
  }

  private static Operator<SelectDesc> select(
      Operator<?> neighbour, List<ExprNodeDesc> columns, List<String> names) {
    List<ColumnInfo> schema = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      schema.add(new ColumnInfo(names.get(i), columns.get(i).getTypeInfo(), "", false));
    }
    return OperatorFactory.get(
        neighbour.getCompilationOpContext(), new SelectDesc(columns, names), new RowSchema(schema));
  }

  /** Finds an operator by its description, which the vectorizer keeps when it replaces one. */
  @SuppressWarnings("ReferenceEquality")
  static Operator<?> find(BaseWork work, OperatorDesc desc) {
    return OperatorGraph.of(work).stream()
        .filter(it -> it.getConf() == desc)
        .findFirst()
        .orElseThrow(IllegalStateException::new);
  }

  private static void plantReducer(ReduceWork work, Operator<?> operator) {
    setReducer(work, operator);
    setRecordsToChunks(work);
    if (work.getVectorMode()) {
      List<String> names = new ArrayList<>();
      for (String name : ChunkSinkOperator.NAMES) {
        names.add((names.size() < ChunkSinkOperator.KEYS ? "KEY." : "VALUE.") + name);
      }
      work.setVectorizedRowBatchCtx(
          new VectorizedRowBatchCtx(
              names.toArray(new String[0]),
              ChunkSinkOperator.TYPES.toArray(new TypeInfo[0]),
              null,
              null,
              0,
              0,
              null,
              new String[0],
              null));
    }
  }

  static ReduceSinkDesc sinkOfChunks(ReduceSinkDesc old) {
    List<String> names = ChunkSinkOperator.NAMES;
    List<ExprNodeDesc> columns = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      columns.add(new ExprNodeColumnDesc(ChunkSinkOperator.TYPES.get(i), names.get(i), "", false));
    }
    int keys = ChunkSinkOperator.KEYS;
    ReduceSinkDesc sink = new ReduceSinkDesc();
    sink.setKeyCols(new ArrayList<>(columns.subList(0, keys)));
    sink.setOutputKeyColumnNames(new ArrayList<>(names.subList(0, keys)));
    sink.setNumDistributionKeys(keys);
    sink.setDistinctColumnIndices(new ArrayList<>());
    sink.setPartitionCols(new ArrayList<>(columns.subList(0, 1)));
    sink.setValueCols(new ArrayList<>(columns.subList(keys, columns.size())));
    sink.setOutputValueColumnNames(new ArrayList<>(names.subList(keys, names.size())));
    sink.setKeySerializeInfo(keyTable(names, ChunkSinkOperator.TYPES, keys));
    sink.setValueSerializeInfo(valueTable(names, ChunkSinkOperator.TYPES, keys));
    sink.setTag(-1);
    sink.setNumReducers(old.getNumReducers());
    sink.setOutputName(old.getOutputName());
    sink.setStatistics(copy(old.getStatistics()));
    return sink;
  }

  /** EXPLAIN ANALYZE writes each operator's rows into its statistics. */
  static @Nullable Statistics copy(@Nullable Statistics statistics) {
    return statistics == null ? null : statistics.clone();
  }

  static void setRecordsToChunks(ReduceWork work) {
    setRecords(work, ChunkSinkOperator.NAMES, ChunkSinkOperator.TYPES, ChunkSinkOperator.KEYS);
  }

  private static void setRecords(
      ReduceWork work, List<String> names, List<TypeInfo> types, int keys) {
    work.setKeyDesc(keyTable(names, types, keys));
    work.setTagToValueDesc(new ArrayList<>(Collections.singleton(valueTable(names, types, keys))));
    work.setTag(0);
    work.setNeedsTagging(false);
  }

  private static TableDesc keyTable(List<String> names, List<TypeInfo> types, int keys) {
    return PlanUtils.getReduceKeyTableDesc(
        fields(names, types).subList(0, keys),
        StringUtils.repeat('+', keys),
        StringUtils.repeat('z', keys));
  }

  private static TableDesc valueTable(List<String> names, List<TypeInfo> types, int keys) {
    return PlanUtils.getReduceValueTableDesc(fields(names, types).subList(keys, names.size()));
  }

  private static List<FieldSchema> fields(List<String> names, List<TypeInfo> types) {
    List<FieldSchema> fields = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      fields.add(new FieldSchema(names.get(i), types.get(i).getTypeName(), ""));
    }
    return fields;
  }

  private static void setReducer(ReduceWork work, Operator<?> operator) {
    moveChildren(work.getReducer(), operator);
    work.setReducer(operator);
  }

  static void moveChildren(Operator<?> old, Operator<?> operator) {
    for (Operator<?> child : old.getChildOperators()) {
      child.replaceParent(old, operator);
      operator.getChildOperators().add(child);
    }
    old.setChildOperators(new ArrayList<>());
  }

  /** Puts an operator where a select has held its place, as its parent's only child. */
  static void substitute(Operator<?> placeholder, Operator<?> operator) {
    Operator<?> parent = placeholder.getParentOperators().get(0);
    parent.removeChild(placeholder);
    link(parent, operator);
    moveChildren(placeholder, operator);
  }

  static void link(Operator<?> parent, Operator<?> child) {
    parent.getChildOperators().add(child);
    child.getParentOperators().add(parent);
  }
}
