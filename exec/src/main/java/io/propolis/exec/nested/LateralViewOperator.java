package io.propolis.exec.nested;

import io.propolis.exec.column.RowBatch;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.CompilationOpContext;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.api.OperatorType;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.jspecify.annotations.Nullable;

/** Runs a {@link LateralView} in a vectorized vertex. */
@SuppressWarnings("serial") // Kryo writes operators, and Java never does.
public final class LateralViewOperator extends Operator<LateralViewDesc> {
  private transient @Nullable LateralView view;

  /** For Kryo. */
  LateralViewOperator() {}

  public LateralViewOperator(CompilationOpContext context, LateralViewDesc desc) {
    super(context);
    conf = desc;
  }

  @Override
  protected void initializeOp(Configuration hconf) throws HiveException {
    super.initializeOp(hconf);
    outputObjInspector =
        RowBatch.inspectorOf(TypeInfoFactory.getStructTypeInfo(conf.outputNames, conf.outputTypes));
    VectorizedRowBatch output = Objects.requireNonNull(conf.outputBatch).createVectorizedRowBatch();
    view = new LateralView(conf, output, this::pass);
  }

  private boolean pass(VectorizedRowBatch batch) throws HiveException {
    if (abortOp.get()) {
      throw new HiveException("the task was aborted");
    }
    vectorForward(batch);
    return !getDone();
  }

  @Override
  public void process(Object batch, int tag) throws HiveException {
    if (((VectorizedRowBatch) batch).size > 0) {
      Objects.requireNonNull(view).add((VectorizedRowBatch) batch);
    }
  }

  /** Hive keeps a closed plan, which must not keep the last batch. */
  @Override
  protected void closeOp(boolean abort) {
    view = null;
  }

  @Override
  public String getName() {
    return "LATERALVIEW";
  }

  @Override
  public OperatorType getType() {
    return OperatorType.LATERALVIEWJOIN;
  }
}
