package io.propolis.exec.operator;

import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatchCtx;
import org.apache.hadoop.hive.ql.optimizer.signature.Signature;
import org.apache.hadoop.hive.ql.plan.AbstractOperatorDesc;
import org.apache.hadoop.hive.ql.plan.Explain;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.jspecify.annotations.Nullable;

/** What all our operators know. EXPLAIN calls the annotated methods. */
@SuppressWarnings({"NullAway.Init", "serial"}) // Kryo sets the fields, and Java never writes them.
public abstract class OwnDesc extends AbstractOperatorDesc {
  /** The keys as the operator before the shuffle computes them. */
  public String keys = "";

  /** The same for the keys of an order. */
  public String order = "";

  /** The share of a task's heap that all our operators in it may fill. */
  public double memoryShare;

  /** Those of its input, if that is not chunks. */
  public List<TypeInfo> inputTypes = new ArrayList<>();

  /** Those of its output, if that is not chunks. */
  public List<TypeInfo> outputTypes = new ArrayList<>();

  public List<String> outputNames = new ArrayList<>();

  /** The layout that the following operators were vectorized for; none in row mode. */
  public @Nullable VectorizedRowBatchCtx outputBatch;

  @Signature
  @Explain(
      displayName = "keys",
      explainLevels = {Explain.Level.USER, Explain.Level.DEFAULT, Explain.Level.EXTENDED})
  public @Nullable String getKeyString() {
    return keys.isEmpty() ? null : keys;
  }

  @Signature
  @Explain(
      displayName = "order by",
      explainLevels = {Explain.Level.USER, Explain.Level.DEFAULT, Explain.Level.EXTENDED})
  public @Nullable String getOrderString() {
    return order.isEmpty() ? null : order;
  }

  @Explain(displayName = "outputColumnNames")
  public List<String> getOutputColumnNames() {
    return outputNames;
  }
}
