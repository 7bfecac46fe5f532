package io.propolis.exec.operator;

import io.propolis.exec.group.Grouping;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatchCtx;
import org.apache.hadoop.hive.ql.optimizer.signature.Signature;
import org.apache.hadoop.hive.ql.plan.AbstractOperatorDesc;
import org.apache.hadoop.hive.ql.plan.Explain;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.jspecify.annotations.Nullable;

/** What both halves of a grouping know. EXPLAIN calls the annotated methods. */
@SuppressWarnings({"NullAway.Init", "serial"}) // Kryo sets the fields, and Java never writes them.
public abstract class GroupingDesc extends AbstractOperatorDesc {
  public Grouping grouping;

  /** The keys as the operator before the shuffle computes them. */
  public String keys;

  /** The share of a task's heap that all our operators in it may fill. */
  public double memoryShare;

  /** The half before the shuffle. */
  @Explain(
      displayName = "Propolis Partial Aggregate Operator",
      explainLevels = {Explain.Level.USER, Explain.Level.DEFAULT, Explain.Level.EXTENDED})
  public static final class Partial extends GroupingDesc {
    /** Those of its input, if that comes in rows. */
    public List<TypeInfo> inputTypes = new ArrayList<>();
  }

  /** The half after it. */
  @Explain(
      displayName = "Propolis Hash Aggregate Operator",
      explainLevels = {Explain.Level.USER, Explain.Level.DEFAULT, Explain.Level.EXTENDED})
  public static final class Final extends GroupingDesc {
    /** They leave out the id of the grouping set if nothing reads it. */
    public List<String> outputNames = new ArrayList<>();

    public List<TypeInfo> outputTypes = new ArrayList<>();

    /** The layout that the following operators were vectorized for; none in row mode. */
    public @Nullable VectorizedRowBatchCtx outputBatch;

    @Explain(displayName = "outputColumnNames")
    public List<String> getOutputColumnNames() {
      return outputNames;
    }
  }

  @Signature
  @Explain(
      displayName = "keys",
      explainLevels = {Explain.Level.USER, Explain.Level.DEFAULT, Explain.Level.EXTENDED})
  public @Nullable String getKeyString() {
    return keys.isEmpty() ? null : keys;
  }

  @Signature
  @Explain(
      displayName = "aggregations",
      explainLevels = {Explain.Level.USER, Explain.Level.DEFAULT, Explain.Level.EXTENDED})
  public List<String> getAggregatorStrings() {
    return grouping.aggregates.stream()
        .map(aggregate -> aggregate.function.getExprString())
        .collect(Collectors.toList());
  }

  @Explain(displayName = "grouping sets")
  public List<Long> getGroupingSets() {
    return grouping.groupingSets;
  }

  @Explain(displayName = "buckets")
  public int getBuckets() {
    return grouping.buckets;
  }
}
