package io.propolis.exec.operator;

import io.propolis.exec.column.Buffer;
import io.propolis.exec.join.JoinKind;
import io.propolis.exec.join.ShuffleJoin;
import io.propolis.exec.shuffle.Chunk;
import io.propolis.exec.shuffle.ChunkSinkOperator;
import io.propolis.exec.shuffle.TezInput;
import io.propolis.exec.skew.TaskKinds;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.CompilationOpContext;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/**
 * Runs a {@link ShuffleJoin} on the chunks of a reducer or of its parent, and those of an input.
 */
@SuppressWarnings({"NullAway.Init", "serial"}) // Hive calls initializeOp first.
public final class HashJoinOperator extends MatchingOperator<JoiningDesc.Shuffled>
    implements Chunk.Reader {
  private transient ShuffleJoin join;

  /** For Kryo. */
  HashJoinOperator() {}

  public HashJoinOperator(CompilationOpContext context, JoiningDesc.Shuffled desc) {
    super(context, desc);
  }

  @Override
  protected void initializeOp(Configuration hconf) throws HiveException {
    super.initializeOp(hconf);
    TezInput other = new TezInput(conf.otherInput);
    JoinKind whole = conf.joining.kind;
    JoinKind kind = conf.balancing == null ? whole : TaskKinds.read(other.context()).orElse(whole);
    join =
        new ShuffleJoin(
            task(kind, maxBytes()),
            conf.side,
            other,
            conf.passesBuckets ? this::defaultEndGroup : null);
  }

  /** Returns the bucket whose rows it is passing on. */
  int bucket() {
    return join.bucket();
  }

  @Override
  public void process(Object record, int tag) throws HiveException {
    ChunkSinkOperator.readChunks(record, inputObjInspectors[tag], this);
  }

  @Override
  public void read(int bucket, Buffer chunk) throws HiveException {
    join.add(bucket, chunk);
  }

  @Override
  @SuppressWarnings("NullAway") // Hive keeps a closed plan, which must not keep the tables.
  protected void closeOp(boolean abort) throws HiveException {
    try {
      close(join, abort);
    } finally {
      join = null;
    }
  }

  @Override
  public String getName() {
    return "HASHJOIN";
  }
}
