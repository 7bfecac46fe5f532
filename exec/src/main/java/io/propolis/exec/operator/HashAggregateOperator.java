package io.propolis.exec.operator;

import io.propolis.exec.column.Buffer;
import io.propolis.exec.column.Columns;
import io.propolis.exec.column.LaneSink;
import io.propolis.exec.group.Grouping;
import io.propolis.exec.group.Receiver;
import io.propolis.exec.shuffle.Chunk;
import io.propolis.exec.shuffle.ChunkSinkOperator;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.CompilationOpContext;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.metadata.HiveUtils;
import org.apache.hadoop.hive.ql.plan.api.OperatorType;

/** Runs a {@link Receiver} on the chunks of a reducer or of its parent. */
@SuppressWarnings({"NullAway.Init", "serial"}) // Hive calls initializeOp first.
public final class HashAggregateOperator extends BatchOperator<GroupingDesc.Final>
    implements Chunk.Reader {
  private transient Receiver receiver;

  /** For Kryo. */
  HashAggregateOperator() {}

  public HashAggregateOperator(CompilationOpContext context, GroupingDesc.Final desc) {
    super(context, desc);
  }

  @Override
  protected void initializeOp(Configuration hconf) throws HiveException {
    super.initializeOp(hconf);
    LaneSink output = withoutUnreadKey(outlet(Columns.of(conf.outputTypes)));
    receiver = new Receiver(conf.grouping, maxBytes(), HiveUtils.getLocalDirList(hconf), output);
  }

  /** Leaves out the id of the grouping set, which is the last key and one lane, if it is unread. */
  private LaneSink withoutUnreadKey(LaneSink output) {
    Grouping grouping = conf.grouping;
    if (conf.outputTypes.size() == grouping.keyTypes.size() + grouping.aggregates.size()) {
      return output;
    }
    int id = Columns.of(grouping.keyTypes).newLanes().length - 1;
    return (lanes, from, count) -> output.accept(ArrayUtils.remove(lanes, id), from, count);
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
    if (receiver == null) {
      return;
    }
    try {
      if (!abort) {
        receiver.finish();
      }
      countSpills(receiver.spills());
    } finally {
      receiver.close();
      receiver = null;
    }
  }

  @Override
  public OperatorType getType() {
    return OperatorType.GROUPBY;
  }

  @Override
  public String getName() {
    return "HASHAGG";
  }
}
