package io.propolis.exec.accumulate;

import io.propolis.exec.column.Buffer;
import io.propolis.exec.column.Columns;
import io.propolis.exec.column.Lane;
import io.propolis.exec.column.Lanes;
import io.propolis.exec.column.RowBatch;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Properties;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.ExprNodeEvaluator;
import org.apache.hadoop.hive.ql.exec.ExprNodeEvaluatorFactory;
import org.apache.hadoop.hive.ql.exec.FunctionRegistry;
import org.apache.hadoop.hive.ql.exec.MapredContext;
import org.apache.hadoop.hive.ql.exec.SerializationUtilities;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.AggregationDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.lazybinary.LazyBinarySerDe;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.io.BytesWritable;
import org.jspecify.annotations.Nullable;

/**
 * Any other aggregate, a user's too, by its own evaluators and in the two modes in which Hive
 * always runs them. One makes partial results of rows. Those are kept as Hive's shuffle would carry
 * them, and the other merges each group's when its result is asked for.
 */
@SuppressWarnings("deprecation") // Evaluators take no other type of buffer.
final class Evaluated extends BytesAccumulator {
  /** Taken for a buffer that does not tell its size, together with all that it has been given. */
  private static final int BUFFER_BYTES = 256;

  private final GenericUDAFEvaluator partial;
  private final GenericUDAFEvaluator complete;
  private final Columns columns;
  private final RowBatch input;
  private final Object[] parameters;
  private final int[] variables;
  private final LazyBinarySerDe serde = new LazyBinarySerDe();
  private final StructObjectInspector sent;
  private final StructObjectInspector received;
  private final ObjectInspector resultInspector;
  private final Columns resultColumn;
  private final RowBatch output;
  private final Buffer written = new Buffer();
  private GenericUDAFEvaluator.@Nullable AggregationBuffer[] buffers = {};
  private long bufferBytes;

  Evaluated(Aggregate aggregate) throws HiveException, SerDeException {
    List<ExprNodeDesc> all = aggregate.function.getParameters();
    variables = IntStream.range(0, all.size()).filter(i -> !isConstant(all.get(i))).toArray();
    columns = Columns.of(aggregate.argumentTypes());
    input = new RowBatch(columns.types());
    parameters = new Object[all.size()];
    ObjectInspector[] inspectors = new ObjectInspector[all.size()];
    for (int i = 0; i < all.size(); i++) {
      inspectors[i] = RowBatch.inspectorOf(all.get(i).getTypeInfo());
      if (isConstant(all.get(i))) {
        ExprNodeEvaluator<?> constant = ExprNodeEvaluatorFactory.get(all.get(i));
        inspectors[i] = constant.initialize(null);
        parameters[i] = constant.evaluate(null);
      }
    }
    partial = evaluatorOf(aggregate);
    complete = evaluatorOf(aggregate);
    ObjectInspector state = partial.init(GenericUDAFEvaluator.Mode.PARTIAL1, inspectors);
    sent =
        ObjectInspectorFactory.getStandardStructObjectInspector(
            Collections.singletonList("state"), Collections.singletonList(state));
    Properties table = new Properties();
    table.setProperty("columns", "state");
    table.setProperty("columns.types", state.getTypeName());
    serde.initialize(null, table, null);
    received = (StructObjectInspector) serde.getObjectInspector();
    ObjectInspector[] states = {received.getAllStructFieldRefs().get(0).getFieldObjectInspector()};
    resultInspector = complete.init(GenericUDAFEvaluator.Mode.FINAL, states);
    resultColumn = Columns.of(Collections.singletonList(aggregate.resultType));
    output = new RowBatch(resultColumn.types());
  }

  /** Tells a parameter that is not read from the rows. Its evaluator may insist on a constant. */
  static boolean isConstant(ExprNodeDesc parameter) {
    return parameter instanceof ExprNodeConstantDesc
        || (parameter instanceof ExprNodeGenericFuncDesc
            && FunctionRegistry.isConsistentWithinQuery(
                ((ExprNodeGenericFuncDesc) parameter).getGenericUDF())
            && parameter.getChildren().stream().allMatch(Evaluated::isConstant));
  }

  /** Gets an evaluator of its own as a task does: from a copy of the description. */
  private static GenericUDAFEvaluator evaluatorOf(Aggregate aggregate) {
    GenericUDAFEvaluator evaluator =
        SerializationUtilities.deserializeObject(
                SerializationUtilities.serializeObject(aggregate.function), AggregationDesc.class)
            .getGenericUDAFEvaluator();
    if (MapredContext.get() != null) {
      evaluator.configure(MapredContext.get());
    }
    return evaluator;
  }

  @Override
  public void extend(int groups) {
    super.extend(groups);
    if (buffers.length < size) {
      buffers = Arrays.copyOf(buffers, lengths.length);
    }
  }

  @Override
  public void add(Lane[] arguments, int[] groups, int count) throws HiveException {
    columns.write(arguments, 0, count, input.batch);
    long rowBytes = BUFFER_BYTES / 4 + 2 * Lanes.bytes(arguments) / Math.max(1, count);
    for (int i = 0; i < count; i++) {
      Object[] row = input.get(i);
      for (int column = 0; column < variables.length; column++) {
        parameters[variables[column]] = row[column];
      }
      GenericUDAFEvaluator.AggregationBuffer buffer = buffers[groups[i]];
      if (buffer == null) {
        buffer = partial.getNewAggregationBuffer();
        buffers[groups[i]] = buffer;
        bufferBytes += BUFFER_BYTES;
      }
      partial.aggregate(buffer, parameters);
      bufferBytes += rowBytes;
    }
  }

  /** Turns a group's buffer into a partial result, after those that it has. */
  private void settle(int group) throws HiveException {
    GenericUDAFEvaluator.AggregationBuffer buffer = buffers[group];
    if (buffer == null) {
      return;
    }
    buffers[group] = null;
    try {
      BytesWritable state =
          (BytesWritable) serde.serialize(new Object[] {partial.evaluate(buffer)}, sent);
      written.clear();
      written.putNumber(state.getLength());
      written.put(state.getBytes(), 0, state.getLength());
      append(group, written.data, 0, written.limit);
    } catch (SerDeException e) {
      throw new HiveException(e);
    }
  }

  @Override
  public void merge(Lane[] states, int[] groups, int count) throws HiveException {
    for (int i = 0; i < count; i++) {
      settle(groups[i]);
    }
    super.merge(states, groups, count);
  }

  @Override
  public Lane[] state() throws HiveException {
    for (int group = 0; group < size; group++) {
      settle(group);
    }
    return super.state();
  }

  @Override
  public Lane[] result() throws HiveException {
    Lane[] results = resultColumn.newLanes();
    Lane[] batch = resultColumn.newLanes();
    for (int from = 0; from < size; from += Lane.BATCH) {
      output.batch.reset();
      for (int group = from; group < Math.min(size, from + Lane.BATCH); group++) {
        output.set(0, finish(group), resultInspector);
        output.batch.size++;
      }
      resultColumn.read(output.batch, 0, 0, batch);
      Lanes.append(batch, 0, output.batch.size, results);
    }
    return results;
  }

  private @Nullable Object finish(int group) throws HiveException {
    settle(group);
    GenericUDAFEvaluator.AggregationBuffer buffer = complete.getNewAggregationBuffer();
    byte[] string = strings[group];
    Buffer states = string == null ? new Buffer() : new Buffer().wrap(string, 0, lengths[group]);
    try {
      while (states.hasMore()) {
        int length = (int) states.takeNumber();
        int start = states.skip(length);
        Object row =
            serde.deserialize(
                new BytesWritable(Arrays.copyOfRange(states.data, start, start + length)));
        complete.aggregate(buffer, received.getStructFieldsDataAsList(row).toArray());
      }
    } catch (SerDeException e) {
      throw new HiveException(e);
    }
    return complete.evaluate(buffer);
  }

  @Override
  public long bytes() {
    return super.bytes() + bufferBytes;
  }

  @Override
  public void clear() {
    Arrays.fill(buffers, 0, size, null);
    bufferBytes = 0;
    super.clear();
  }

  @Override
  public void close() throws IOException {
    partial.close();
    complete.close();
  }
}
