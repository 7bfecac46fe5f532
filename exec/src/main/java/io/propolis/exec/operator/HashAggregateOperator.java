package io.propolis.exec.operator;

import io.propolis.exec.column.Columns;
import io.propolis.exec.column.RowBatch;
import io.propolis.exec.group.Grouping;
import io.propolis.exec.group.Receiver;
import io.propolis.exec.shuffle.ChunkSinkOperator;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.CompilationOpContext;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatchCtx;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.metadata.HiveUtils;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.apache.hadoop.io.LongWritable;

/** Runs a {@link Receiver} as a reducer's first operator, and passes on batches or rows. */
@SuppressWarnings({"NullAway.Init", "serial"}) // Hive calls initializeOp first.
public final class HashAggregateOperator extends GroupingOperator<GroupingDesc.Final> {
  private transient Receiver receiver;

  /** For Kryo. */
  HashAggregateOperator() {}

  public HashAggregateOperator(CompilationOpContext context, GroupingDesc.Final desc) {
    super(context, desc);
  }

  @Override
  protected void initializeOp(Configuration hconf) throws HiveException {
    super.initializeOp(hconf);
    outputObjInspector =
        RowBatch.inspectorOf(TypeInfoFactory.getStructTypeInfo(conf.outputNames, conf.outputTypes));
    Receiver.Output output = conf.outputBatch == null ? rows() : batches(conf.outputBatch);
    receiver =
        new Receiver(
            conf.grouping, maxBytes(), HiveUtils.getLocalDirList(hconf), withoutUnreadKey(output));
  }

  /** Leaves out the id of the grouping set, which is the last key and one lane, if it is unread. */
  private Receiver.Output withoutUnreadKey(Receiver.Output output) {
    Grouping grouping = conf.grouping;
    if (conf.outputTypes.size() == grouping.keyTypes.size() + grouping.aggregates.size()) {
      return output;
    }
    int id = Columns.of(grouping.keyTypes).newLanes().length - 1;
    return (lanes, from, count) -> output.accept(ArrayUtils.remove(lanes, id), from, count);
  }

  private Receiver.Output batches(VectorizedRowBatchCtx layout) {
    Columns columns = Columns.of(conf.outputTypes);
    VectorizedRowBatch batch = layout.createVectorizedRowBatch();
    return (lanes, from, count) -> {
      columns.write(lanes, from, count, batch);
      batch.projectionSize = conf.outputTypes.size();
      vectorForward(batch);
    };
  }

  private Receiver.Output rows() throws HiveException {
    Columns columns = Columns.of(conf.outputTypes);
    RowBatch rows = new RowBatch(conf.outputTypes);
    return (lanes, from, count) -> {
      columns.write(lanes, from, count, rows.batch);
      for (int i = 0; i < count; i++) {
        forward(rows.get(i), outputObjInspector);
      }
    };
  }

  @Override
  public void process(Object record, int tag) throws HiveException {
    int bucket = ChunkSinkOperator.bucketOf(record, inputObjInspectors[tag]);
    ChunkSinkOperator.readChunks(record, inputObjInspectors[tag], it -> receiver.add(bucket, it));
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
      statsMap.put("PROPOLIS_SPILLS", new LongWritable(receiver.spills()));
    } finally {
      receiver.close();
      receiver = null;
    }
  }

  @Override
  public String getName() {
    return "HASHAGG";
  }
}
