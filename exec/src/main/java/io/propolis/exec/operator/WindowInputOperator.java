package io.propolis.exec.operator;

import io.propolis.exec.shuffle.BatchSender;
import io.propolis.exec.shuffle.Chunk;
import io.propolis.exec.window.Dealer;
import io.propolis.exec.window.WindowSender;
import org.apache.hadoop.hive.ql.CompilationOpContext;
import org.apache.hadoop.hive.ql.plan.api.OperatorType;

/** Runs a {@link WindowSender} or a {@link Dealer}. */
@SuppressWarnings("serial") // Kryo writes operators, and Java never does.
public final class WindowInputOperator extends SendingOperator<WindowingDesc.Input> {
  /** For Kryo. */
  WindowInputOperator() {}

  public WindowInputOperator(CompilationOpContext context, WindowingDesc.Input desc) {
    super(context, desc);
  }

  @Override
  BatchSender newSender(Chunk.Sink sink) {
    return conf.windowing.ranges > 0
        ? new Dealer(conf.windowing, maxBytes(), sink)
        : new WindowSender(conf.windowing, maxBytes(), sink);
  }

  @Override
  public OperatorType getType() {
    return OperatorType.PTF;
  }

  @Override
  public String getName() {
    return "WINDOWINPUT";
  }
}
