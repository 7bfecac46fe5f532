package io.propolis.exec.operator;

import io.propolis.exec.column.LaneSink;
import io.propolis.exec.shuffle.BucketReceiver;
import io.propolis.exec.shuffle.Chunk;
import io.propolis.exec.shuffle.ChunkSinkOperator;
import io.propolis.exec.window.RangeRouter;
import org.apache.hadoop.hive.ql.CompilationOpContext;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.api.OperatorType;
import org.jspecify.annotations.Nullable;

/** Runs a {@link RangeRouter}. Its one child is a {@link ChunkSinkOperator}. */
@SuppressWarnings("serial") // Kryo writes operators, and Java never does.
public final class WindowRangeOperator extends ReceivingOperator<WindowingDesc.Ranges> {
  /** For Kryo. */
  WindowRangeOperator() {}

  public WindowRangeOperator(CompilationOpContext context, WindowingDesc.Ranges desc) {
    super(context, desc);
  }

  @Override
  BucketReceiver newReceiver(@Nullable String directories, LaneSink output) throws HiveException {
    outputObjInspector = ChunkSinkOperator.inputInspector();
    return new RangeRouter(
        conf.windowing,
        maxBytes(),
        (bucket, chunk, count) -> {
          runTimeNumRows += count;
          ((Chunk.Sink) childOperators.get(0)).accept(bucket, chunk, count);
        });
  }

  @Override
  public OperatorType getType() {
    return OperatorType.PTF;
  }

  @Override
  public String getName() {
    return "WINDOWRANGE";
  }
}
