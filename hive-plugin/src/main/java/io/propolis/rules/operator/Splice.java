package io.propolis.rules.operator;

import io.propolis.api.plan.OperatorGraph;
import io.propolis.exec.shuffle.ChunkSinkOperator;
import java.util.ArrayList;
import java.util.List;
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
  private Splice() {}

  /** Ends a sender in a select of some expressions, in place of an operator and all after it. */
  static SelectDesc cutBefore(Operator<?> first, List<ExprNodeDesc> columns) {
    List<String> names = new ArrayList<>();
    columns.forEach(column -> names.add(HiveConf.getColumnInternalName(names.size())));
    Operator<?> parent = first.getParentOperators().get(0);
    Operator<SelectDesc> select = select(first, columns, names);
    select.getConf().setStatistics(parent.getStatistics());
    parent.replaceChild(first, select);
    select.getParentOperators().add(parent);
    return select.getConf();
  }

  /** Has a reducer read the columns that its first operator gave, and select them in its place. */
  static void cutReducer(ReduceWork work, List<String> names, List<TypeInfo> types) {
    List<ExprNodeDesc> columns = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      columns.add(new ExprNodeColumnDesc(types.get(i), "VALUE." + names.get(i), "", false));
    }
    setRecords(work, names, types, 0);
    replaceReducer(work, select(work.getReducer(), columns, names));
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

  /** Hangs an operator below the select of {@link #cutBefore}, and a sink of chunks below that. */
  static void plantSender(
      BaseWork work, SelectDesc end, Operator<?> operator, ReduceSinkDesc old, int sender) {
    // The vectorizer replaces operators, and keeps their descriptions.
    @SuppressWarnings("ReferenceEquality")
    Operator<?> select =
        OperatorGraph.of(work).stream()
            .filter(it -> it.getConf() == end)
            .findFirst()
            .orElseThrow(IllegalStateException::new);
    Operator<?> sink =
        new ChunkSinkOperator(operator.getCompilationOpContext(), sinkOfChunks(old), sender);
    link(select, operator);
    link(operator, sink);
  }

  /** Replaces the select of {@link #cutReducer} by an operator that reads chunks. */
  static void plantReducer(ReduceWork work, Operator<?> operator) {
    replaceReducer(work, operator);
    setRecords(work, ChunkSinkOperator.NAMES, ChunkSinkOperator.TYPES, ChunkSinkOperator.KEYS);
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

  private static ReduceSinkDesc sinkOfChunks(ReduceSinkDesc old) {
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
    sink.setTag(old.getTag());
    sink.setSkipTag(old.getSkipTag());
    sink.setNumReducers(old.getNumReducers());
    sink.setOutputName(old.getOutputName());
    sink.setStatistics(copy(old.getStatistics()));
    return sink;
  }

  /** EXPLAIN ANALYZE writes each operator's rows into its statistics. */
  static @Nullable Statistics copy(@Nullable Statistics statistics) {
    return statistics == null ? null : statistics.clone();
  }

  private static void setRecords(
      ReduceWork work, List<String> names, List<TypeInfo> types, int keys) {
    work.setKeyDesc(keyTable(names, types, keys));
    work.getTagToValueDesc().set(work.getTag(), valueTable(names, types, keys));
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

  private static void replaceReducer(ReduceWork work, Operator<?> operator) {
    Operator<?> old = work.getReducer();
    for (Operator<?> child : old.getChildOperators()) {
      child.replaceParent(old, operator);
      operator.getChildOperators().add(child);
    }
    work.setReducer(operator);
  }

  private static void link(Operator<?> parent, Operator<?> child) {
    parent.getChildOperators().add(child);
    child.getParentOperators().add(parent);
  }
}
