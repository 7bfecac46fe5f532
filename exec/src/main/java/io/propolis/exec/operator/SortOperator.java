package io.propolis.exec.operator;

import io.propolis.exec.column.LaneSink;
import io.propolis.exec.shuffle.BucketReceiver;
import io.propolis.exec.sort.SortReceiver;
import org.apache.hadoop.hive.ql.CompilationOpContext;
import org.apache.hadoop.hive.ql.plan.api.OperatorType;
import org.jspecify.annotations.Nullable;

/** Runs a {@link SortReceiver}. */
@SuppressWarnings("serial") // Kryo writes operators, and Java never does.
public final class SortOperator extends ReceivingOperator<SortingDesc.Output> {
  /** For Kryo. */
  SortOperator() {}

  public SortOperator(CompilationOpContext context, SortingDesc.Output desc) {
    super(context, desc);
  }

  @Override
  BucketReceiver newReceiver(@Nullable String directories, LaneSink output) {
    return new SortReceiver(conf.rows, maxBytes(), directories, output);
  }

  @Override
  public OperatorType getType() {
    return OperatorType.FORWARD;
  }

  @Override
  public String getName() {
    return "SORT";
  }
}
