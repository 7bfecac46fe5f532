package io.propolis.exec.operator;

import io.propolis.exec.column.Buffer;
import io.propolis.exec.column.Columns;
import io.propolis.exec.column.LaneSink;
import io.propolis.exec.shuffle.BucketReceiver;
import io.propolis.exec.shuffle.Chunk;
import io.propolis.exec.shuffle.ChunkSinkOperator;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.CompilationOpContext;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.metadata.HiveUtils;
import org.jspecify.annotations.Nullable;

/** Runs a {@link BucketReceiver} on the chunks of a reducer or of its parent. */
@SuppressWarnings({"NullAway.Init", "serial"}) // Hive calls initializeOp first.
public abstract class ReceivingOperator<T extends OwnDesc> extends BatchOperator<T>
    implements Chunk.Reader {
  private transient BucketReceiver receiver;

  ReceivingOperator() {}

  ReceivingOperator(CompilationOpContext context, T desc) {
    super(context, desc);
  }

  abstract BucketReceiver newReceiver(@Nullable String directories, LaneSink output)
      throws HiveException;

  @Override
  protected void initializeOp(Configuration hconf) throws HiveException {
    super.initializeOp(hconf);
    receiver = newReceiver(HiveUtils.getLocalDirList(hconf), outlet(Columns.of(conf.outputTypes)));
  }

  @Override
  public void process(Object record, int tag) throws HiveException {
    ChunkSinkOperator.readChunks(record, inputObjInspectors[tag], this);
  }

  @Override
  public void read(int bucket, Buffer chunk) throws HiveException {
    receiver.add(bucket, chunk);
  }

  /** To Hive each chunk is a group, which means nothing to the operators that follow. */
  @Override
  public void startGroup() {}

  @Override
  public void endGroup() {}

  @Override
  @SuppressWarnings("NullAway") // Hive keeps a closed plan, which must not keep the tables.
  protected void closeOp(boolean abort) throws HiveException {
    try {
      close(receiver, abort);
    } finally {
      receiver = null;
    }
  }
}
