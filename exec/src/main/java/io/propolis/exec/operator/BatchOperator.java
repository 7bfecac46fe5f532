package io.propolis.exec.operator;

import io.propolis.exec.column.Columns;
import io.propolis.exec.column.Lane;
import io.propolis.exec.column.LaneSink;
import io.propolis.exec.column.RowBatch;
import io.propolis.exec.shuffle.BucketReceiver;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.CompilationOpContext;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.apache.hadoop.io.LongWritable;
import org.jspecify.annotations.Nullable;

/** What our operators share: a task's memory, and taking and giving batches or rows. */
@SuppressWarnings("serial") // Kryo writes operators, and Java never does.
abstract class BatchOperator<T extends OwnDesc> extends Operator<T> {
  /** Arrays double as they grow, and states are copied on their way out. */
  private static final int SLACK = 3;

  /** More would be no faster, and one array must not pass 2 GB. */
  private static final long MAX_BYTES = 256L << 20;

  /** Collects the rows of a vertex in row mode. */
  private transient @Nullable RowBatch rows;

  BatchOperator() {}

  BatchOperator(CompilationOpContext context, T desc) {
    super(context);
    conf = desc;
  }

  /** Returns the bytes of a task that all our operators in it may fill. */
  final double sharedBytes() {
    return (double) Runtime.getRuntime().maxMemory() * conf.memoryShare;
  }

  /** Returns the bytes that this operator's tables may hold: its part of the task's share. */
  final long maxBytes() {
    return Math.min(MAX_BYTES, (long) (sharedBytes() / SLACK / peers().size()));
  }

  /** Lists our operators in this task, this one too. */
  final List<Operator<?>> peers() {
    Set<Operator<?>> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    Deque<Operator<?>> open = new ArrayDeque<>(Collections.singleton(this));
    while (!open.isEmpty()) {
      Operator<?> operator = open.pop();
      if (seen.add(operator)) {
        Optional.ofNullable(operator.getParentOperators()).ifPresent(open::addAll);
        Optional.ofNullable(operator.getChildOperators()).ifPresent(open::addAll);
      }
    }
    return seen.stream().filter(BatchOperator.class::isInstance).collect(Collectors.toList());
  }

  @Override
  protected void initializeOp(Configuration hconf) throws HiveException {
    super.initializeOp(hconf);
    rows = null;
    outputObjInspector =
        RowBatch.inspectorOf(TypeInfoFactory.getStructTypeInfo(conf.outputNames, conf.outputTypes));
  }

  /** Takes a batch that is not empty, whose projected columns are the input. */
  void add(VectorizedRowBatch batch) throws HiveException {
    throw new UnsupportedOperationException(getName() + " takes chunks");
  }

  @Override
  public void process(Object row, int tag) throws HiveException {
    if (row instanceof VectorizedRowBatch) {
      if (((VectorizedRowBatch) row).size > 0) {
        add((VectorizedRowBatch) row);
      }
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
      flushRows();
    }
  }

  /** Adds the rows that have not filled a batch. */
  final void flushRows() throws HiveException {
    if (rows != null && rows.batch.size > 0) {
      add(rows.batch);
      rows.batch.reset();
    }
  }

  /** Returns what passes rows on to the children. */
  final LaneSink outlet(Columns columns) throws HiveException {
    return Outlet.of(
        conf,
        columns,
        (row, index) -> {
          if (abortOp.get()) {
            throw new HiveException("the task was aborted");
          }
          if (row instanceof VectorizedRowBatch) {
            vectorForward((VectorizedRowBatch) row);
          } else {
            forward(row, outputObjInspector);
          }
        });
  }

  /** Ends a receiver's work unless the task is aborted, and in any case closes it. */
  final void close(@Nullable BucketReceiver receiver, boolean abort) throws HiveException {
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
    }
  }

  final void countSpills(long spills) {
    statsMap.put("PROPOLIS_SPILLS", new LongWritable(spills));
  }
}
