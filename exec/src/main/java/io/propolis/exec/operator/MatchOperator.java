package io.propolis.exec.operator;

import org.apache.hadoop.hive.ql.CompilationOpContext;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.plan.AbstractOperatorDesc;
import org.apache.hadoop.hive.ql.plan.Explain;
import org.apache.hadoop.hive.ql.plan.api.OperatorType;

/** Notes which pairs have passed the filter of a join's residual condition. */
@SuppressWarnings("serial") // Kryo writes operators, and Java never does.
public final class MatchOperator extends Operator<MatchOperator.Desc> {
  /** Names it in EXPLAIN. */
  @Explain(
      displayName = "Propolis Join Condition Operator",
      explainLevels = {Explain.Level.USER, Explain.Level.DEFAULT, Explain.Level.EXTENDED})
  public static final class Desc extends AbstractOperatorDesc {}

  transient boolean[] holds = {};

  /** In row mode, the pair that is being tested. */
  transient int index;

  /** For Kryo. */
  MatchOperator() {}

  public MatchOperator(CompilationOpContext context) {
    super(context);
    conf = new Desc();
  }

  @Override
  public void process(Object row, int tag) {
    if (!(row instanceof VectorizedRowBatch)) {
      holds[index] = true;
      return;
    }
    VectorizedRowBatch batch = (VectorizedRowBatch) row;
    for (int i = 0; i < batch.size; i++) {
      holds[batch.selectedInUse ? batch.selected[i] : i] = true;
    }
  }

  @Override
  public OperatorType getType() {
    return OperatorType.FORWARD;
  }

  @Override
  public String getName() {
    return "MATCH";
  }
}
