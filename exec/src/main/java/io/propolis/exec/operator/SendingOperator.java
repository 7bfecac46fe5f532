package io.propolis.exec.operator;

import io.propolis.exec.shuffle.BatchSender;
import io.propolis.exec.shuffle.Chunk;
import io.propolis.exec.shuffle.ChunkSinkOperator;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.CompilationOpContext;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/**
 * Turns its input into chunks. Its one child is a {@link ChunkSinkOperator}, or else the operator
 * that reads them, if a join before it has already brought the rows of each key into one bucket.
 */
@SuppressWarnings({"NullAway.Init", "serial"}) // Hive calls initializeOp first.
public abstract class SendingOperator<T extends OwnDesc> extends BatchOperator<T> {
  private transient BatchSender sender;

  SendingOperator() {}

  SendingOperator(CompilationOpContext context, T desc) {
    super(context, desc);
  }

  abstract BatchSender newSender(Chunk.Sink sink) throws HiveException;

  final boolean isLocal() {
    return !(childOperators.get(0) instanceof ChunkSinkOperator);
  }

  @Override
  protected void initializeOp(Configuration hconf) throws HiveException {
    super.initializeOp(hconf);
    outputObjInspector = ChunkSinkOperator.inputInspector();
    Chunk.Sink child = isLocal() ? localSink() : (Chunk.Sink) childOperators.get(0);
    sender =
        newSender(
            (bucket, chunk, count) -> {
              runTimeNumRows += count;
              child.accept(bucket, chunk, count);
            });
  }

  /** Passes chunks on as those of the bucket that the join is at. */
  private Chunk.Sink localSink() {
    Operator<?> operator = this;
    while (!(operator instanceof HashJoinOperator)) {
      operator = operator.getParentOperators().get(0);
    }
    HashJoinOperator join = (HashJoinOperator) operator;
    Chunk.Reader child = (Chunk.Reader) childOperators.get(0);
    return (bucket, chunk, count) -> child.read(join.bucket(), chunk);
  }

  @Override
  final void add(VectorizedRowBatch batch) throws HiveException {
    sender.add(batch);
  }

  /** The join before it ends a group with each bucket. */
  @Override
  public void endGroup() throws HiveException {
    if (isLocal()) {
      flushRows();
      sender.flush();
    }
  }

  @Override
  @SuppressWarnings("NullAway") // Hive keeps a closed plan, which must not keep the tables.
  protected void closeOp(boolean abort) throws HiveException {
    if (!abort && sender != null) {
      flushRows();
      sender.finish();
    }
    sender = null;
  }
}
