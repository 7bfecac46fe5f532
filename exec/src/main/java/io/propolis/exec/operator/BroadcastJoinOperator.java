package io.propolis.exec.operator;

import io.propolis.exec.join.BroadcastJoin;
import io.propolis.exec.shuffle.TezInput;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.CompilationOpContext;
import org.apache.hadoop.hive.ql.exec.MapredContext;
import org.apache.hadoop.hive.ql.exec.tez.TezContext;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.tez.runtime.api.ObjectRegistry;
import org.jspecify.annotations.Nullable;

/**
 * Runs a {@link BroadcastJoin}. It loads its table when the first row comes, and leaves it to the
 * container's later tasks of the vertex.
 */
@SuppressWarnings("serial") // Kryo writes operators, and Java never does.
public final class BroadcastJoinOperator extends MatchingOperator<JoiningDesc.Broadcast> {
  /** The tables of a task may together take half its share, since arrays double as they grow. */
  private static final double TABLES_SHARE = 0.5;

  /** One array must not pass 2 GB. */
  private static final long MAX_BYTES = 1L << 30;

  private transient @Nullable TezInput input;
  private transient @Nullable BroadcastJoin join;
  private transient BroadcastJoin.@Nullable Table table;

  /** For Kryo. */
  BroadcastJoinOperator() {}

  public BroadcastJoinOperator(CompilationOpContext context, JoiningDesc.Broadcast desc) {
    super(context, desc);
  }

  private static ObjectRegistry registry() {
    return ((TezContext) MapredContext.get()).getTezProcessorContext().getObjectRegistry();
  }

  private String cacheKey() {
    return "propolis table of " + conf.otherInput;
  }

  @Override
  protected void initializeOp(Configuration hconf) throws HiveException {
    super.initializeOp(hconf);
    join = null;
    table = (BroadcastJoin.Table) registry().get(cacheKey());
    input = table == null ? new TezInput(conf.otherInput) : null;
  }

  @Override
  void add(VectorizedRowBatch batch) throws HiveException {
    if (join == null) {
      join = new BroadcastJoin(task(conf.joining.kind, room()));
      load(join);
    }
    join.add(batch);
  }

  private void load(BroadcastJoin started) throws HiveException {
    if (table != null) {
      started.use(table);
    } else {
      table = started.load(Objects.requireNonNull(input)).orElse(null);
      if (table != null) {
        registry().cacheForVertex(cacheKey(), table);
      }
    }
    // Hive then stops reading, unless another branch needs the rows.
    setDone(started.isFutile());
  }

  /** Returns what the tables before it have left, or at least its part of the task's share. */
  private long room() {
    long taken =
        peers().stream()
            .filter(BroadcastJoinOperator.class::isInstance)
            .mapToLong(peer -> ((BroadcastJoinOperator) peer).bytes())
            .sum();
    return Math.max(maxBytes(), Math.min(MAX_BYTES, (long) (sharedBytes() * TABLES_SHARE) - taken));
  }

  /** A join that has spilled may use all the room that it had. */
  private long bytes() {
    return table != null ? table.bytes() : join != null ? join.maxBytes() : 0;
  }

  @Override
  protected void closeOp(boolean abort) throws HiveException {
    try {
      if (!abort) {
        flushRows();
        if (join != null) {
          join.finish();
        }
      }
    } finally {
      countSpills(join == null ? 0 : join.close());
      // Hive keeps a closed plan, which must not keep the table.
      join = null;
      table = null;
      input = null;
    }
  }

  @Override
  public String getName() {
    return "BROADCASTJOIN";
  }
}
