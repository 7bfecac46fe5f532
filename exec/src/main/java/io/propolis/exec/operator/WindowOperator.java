package io.propolis.exec.operator;

import io.propolis.exec.column.LaneSink;
import io.propolis.exec.shuffle.BucketReceiver;
import io.propolis.exec.window.WindowReceiver;
import org.apache.hadoop.hive.ql.CompilationOpContext;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.api.OperatorType;
import org.jspecify.annotations.Nullable;

/** Runs a {@link WindowReceiver}. */
@SuppressWarnings("serial") // Kryo writes operators, and Java never does.
public final class WindowOperator extends ReceivingOperator<WindowingDesc.Output> {
  /** For Kryo. */
  WindowOperator() {}

  public WindowOperator(CompilationOpContext context, WindowingDesc.Output desc) {
    super(context, desc);
  }

  @Override
  BucketReceiver newReceiver(@Nullable String directories, LaneSink output) throws HiveException {
    return new WindowReceiver(conf.windowing, maxBytes(), directories, output);
  }

  @Override
  public OperatorType getType() {
    return OperatorType.PTF;
  }

  @Override
  public String getName() {
    return "WINDOW";
  }
}
