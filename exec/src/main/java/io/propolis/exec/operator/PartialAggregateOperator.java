package io.propolis.exec.operator;

import io.propolis.exec.column.Lane;
import io.propolis.exec.column.RowBatch;
import io.propolis.exec.group.Sender;
import io.propolis.exec.shuffle.ChunkSinkOperator;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.CompilationOpContext;
import org.apache.hadoop.hive.ql.exec.IConfigureJobConf;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.mapred.JobConf;
import org.jspecify.annotations.Nullable;

/** Runs a {@link Sender} on batches or rows. Its one child is a {@link ChunkSinkOperator}. */
@SuppressWarnings({"NullAway.Init", "serial"}) // Hive calls initializeOp first.
public final class PartialAggregateOperator extends GroupingOperator<GroupingDesc.Partial>
    implements IConfigureJobConf {
  private transient Sender sender;
  private transient @Nullable RowBatch rows;

  /** For Kryo. */
  PartialAggregateOperator() {}

  public PartialAggregateOperator(CompilationOpContext context, GroupingDesc.Partial desc) {
    super(context, desc);
  }

  @Override
  protected void initializeOp(Configuration hconf) throws HiveException {
    super.initializeOp(hconf);
    outputObjInspector = ChunkSinkOperator.inputInspector();
    rows = null;
    ChunkSinkOperator sink = (ChunkSinkOperator) childOperators.get(0);
    sender =
        new Sender(
            conf.grouping,
            maxBytes(),
            (bucket, chunk, count) -> {
              runTimeNumRows += count;
              sink.accept(bucket, chunk, count);
            });
  }

  @Override
  public void process(Object row, int tag) throws HiveException {
    if (row instanceof VectorizedRowBatch) {
      sender.add((VectorizedRowBatch) row);
      return;
    }
    if (rows == null) {
      rows = new RowBatch(conf.inputTypes);
    }
    StructObjectInspector inspector = (StructObjectInspector) inputObjInspectors[tag];
    List<? extends StructField> fields = inspector.getAllStructFieldRefs();
    for (int i = 0; i < fields.size(); i++) {
      StructField field = fields.get(i);
      rows.set(i, inspector.getStructFieldData(row, field), field.getFieldObjectInspector());
    }
    if (++rows.batch.size == Lane.BATCH) {
      sender.add(rows.batch);
      rows.batch.reset();
    }
  }

  @Override
  @SuppressWarnings("NullAway") // Hive keeps a closed plan, which must not keep the tables.
  protected void closeOp(boolean abort) throws HiveException {
    if (!abort) {
      if (rows != null) {
        sender.add(rows.batch);
      }
      sender.finish();
    }
    sender = null;
    rows = null;
  }

  /** Has Hive start a task even for an empty table, which still has a grand total. */
  @Override
  public void configureJobConf(JobConf job) {
    if (conf.grouping.total().isPresent()) {
      job.setBoolean(Utilities.ENSURE_OPERATORS_EXECUTED, true);
    }
  }

  @Override
  public String getName() {
    return "PARTIALAGG";
  }
}
