package io.propolis.exec.repair;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.hive.ql.exec.PTFPartition;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.ptf.PTFExpressionDef;
import org.apache.hadoop.hive.ql.plan.ptf.WindowFrameDef;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator;
import org.apache.hadoop.hive.ql.udf.generic.ISupportStreamingModeForWindowing;
import org.apache.hadoop.hive.ql.udf.ptf.BasePartitionEvaluator;
import org.apache.hadoop.hive.serde2.io.DoubleWritable;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorUtils;
import org.jspecify.annotations.Nullable;

/**
 * Stands around one of Hive's functions over a ROWS frame whose two ends move, and corrects what it
 * streams. Hive takes a sum for the difference of two running totals, which cancels after a huge
 * value. For a frame without values it divides by zero, or under IGNORE NULLS keeps a stale one.
 */
@SuppressWarnings("deprecation") // Hive's evaluators still take AggregationBuffer.
public class MovingFrame extends GenericUDAFEvaluator {
  /** A pick is {@code first_value} or {@code last_value}. */
  public enum Kind {
    SUM,
    AVERAGE,
    PICK
  }

  /** Hive's own result stays if it differs by no more than this share, as rounding may. */
  private static final double ROUNDING = 1e-12;

  final GenericUDAFEvaluator hives;
  final Kind kind;
  private transient @Nullable ObjectInspector input;

  public MovingFrame(GenericUDAFEvaluator hives, Kind kind) {
    this.hives = hives;
    this.kind = kind;
  }

  @Override
  public ObjectInspector init(Mode step, ObjectInspector[] parameters) throws HiveException {
    super.init(step, parameters);
    input = parameters[0];
    return hives.init(step, parameters);
  }

  @Override
  public GenericUDAFEvaluator getWindowingEvaluator(WindowFrameDef frame) {
    return new Streaming(
        hives.getWindowingEvaluator(frame), kind, frame, Objects.requireNonNull(input));
  }

  /** Hive does not stream a window that also has a RANGE frame. */
  @Override
  protected BasePartitionEvaluator createPartitionEvaluator(
      WindowFrameDef frame,
      PTFPartition partition,
      List<PTFExpressionDef> parameters,
      ObjectInspector output,
      boolean nullsLast) {
    return hives.getPartitionWindowingEvaluator(frame, partition, parameters, output, nullsLast);
  }

  @Override
  public AggregationBuffer getNewAggregationBuffer() throws HiveException {
    return hives.getNewAggregationBuffer();
  }

  @Override
  public void reset(AggregationBuffer buffer) throws HiveException {
    hives.reset(buffer);
  }

  @Override
  public void iterate(AggregationBuffer buffer, Object[] parameters) throws HiveException {
    hives.iterate(buffer, parameters);
  }

  @Override
  public Object terminatePartial(AggregationBuffer buffer) throws HiveException {
    return hives.terminatePartial(buffer);
  }

  @Override
  public void merge(AggregationBuffer buffer, Object partial) throws HiveException {
    hives.merge(buffer, partial);
  }

  @Override
  public Object terminate(AggregationBuffer buffer) throws HiveException {
    return hives.terminate(buffer);
  }

  /** What is known of one partition. */
  private static final class Partition extends AbstractAggregationBuffer {
    final AggregationBuffer hives;
    final FrameTotal total = new FrameTotal();

    /** The values that no frame has reached yet. {@link Streaming#ABSENT} stands for NULL. */
    final Deque<Object> ahead = new ArrayDeque<>();

    long results;

    Partition(AggregationBuffer hives) {
      this.hives = hives;
    }
  }

  /** Hive makes a new buffer for each partition, and asks for its results in the rows' order. */
  private static final class Streaming extends MovingFrame
      implements ISupportStreamingModeForWindowing {
    private static final Object ABSENT = new Object();

    private final int start;
    private final int end;
    private final ObjectInspector argument;

    Streaming(
        GenericUDAFEvaluator hives, Kind kind, WindowFrameDef frame, ObjectInspector argument) {
      super(hives, kind);
      this.argument = argument;
      start = frame.getStart().getRelativeOffset();
      end = frame.getEnd().getRelativeOffset();
    }

    @Override
    public AggregationBuffer getNewAggregationBuffer() throws HiveException {
      return new Partition(hives.getNewAggregationBuffer());
    }

    @Override
    public void iterate(AggregationBuffer buffer, Object[] parameters) throws HiveException {
      Partition partition = (Partition) buffer;
      hives.iterate(partition.hives, parameters);
      partition.ahead.add(parameters[0] == null ? ABSENT : numberOf(parameters[0]));
    }

    /** The base class goes by a mode, which only {@link #init} sets. */
    @Override
    public void aggregate(AggregationBuffer buffer, Object[] parameters) throws HiveException {
      iterate(buffer, parameters);
    }

    private Object numberOf(Object value) {
      try {
        return kind == Kind.PICK
            ? 0
            : PrimitiveObjectInspectorUtils.getDouble(value, (PrimitiveObjectInspector) argument);
      } catch (NumberFormatException e) {
        // Hive's sum and average pass over such text too.
        return ABSENT;
      }
    }

    @Override
    public Object terminate(AggregationBuffer buffer) throws HiveException {
      return hives.terminate(((Partition) buffer).hives);
    }

    @Override
    public int getRowsRemainingAfterTerminate() throws HiveException {
      return ((ISupportStreamingModeForWindowing) hives).getRowsRemainingAfterTerminate();
    }

    @Override
    public @Nullable Object getNextResult(AggregationBuffer buffer) throws HiveException {
      Partition partition = (Partition) buffer;
      Object result = ((ISupportStreamingModeForWindowing) hives).getNextResult(partition.hives);
      if (result == null) {
        return null;
      }
      long row = partition.results++;
      FrameTotal total = partition.total;
      while (total.added() <= row + end && !partition.ahead.isEmpty()) {
        Object value = partition.ahead.remove();
        total.add(value instanceof Double, value instanceof Double ? (Double) value : 0);
      }
      total.startAt(row + start);
      Object right = checked(result, total);
      Corrections.count("RepairMovingFrame", right.equals(result) ? 0 : 1);
      return right;
    }

    private Object checked(Object result, FrameTotal total) {
      if (total.count() == 0) {
        return NULL_RESULT;
      }
      if (kind == Kind.PICK) {
        return result;
      }
      double right = kind == Kind.SUM ? total.sum() : total.sum() / total.count();
      if (result instanceof DoubleWritable) {
        double given = ((DoubleWritable) result).get();
        if (Double.compare(given, right) == 0 || Math.abs(given / right - 1) <= ROUNDING) {
          return result;
        }
      }
      return new DoubleWritable(right);
    }
  }
}
