package io.propolis.estimate.sample;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexNode;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.ExprNodeEvaluator;
import org.apache.hadoop.hive.ql.exec.ExprNodeEvaluatorFactory;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.optimizer.calcite.translator.ExprNodeConverter;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.io.BooleanWritable;
import org.jspecify.annotations.Nullable;

/** One expression, run by Hive's own evaluator on the kept rows of a sample. */
final class Evaluation implements ReadBudget.Weighed {
  /** The bytes that one expression may look at, at worst. That takes a few seconds. */
  private static final double MAX_STEPS = 5e8;

  /** It can be stopped only between rows, so no row may take more than this share of the steps. */
  private static final int MIN_STOPS = 100;

  /** The hash of its value in each row; none for a predicate. */
  final int[] hashes;

  /** The rows in which a predicate is true. */
  final BitSet passing = new BitSet();

  private Evaluation(int values) {
    hashes = new int[values];
  }

  /** Functions are set up on the session's thread, and run on a worker's. */
  static ReadBudget.Read<Evaluation> prepare(
      RexNode expression,
      boolean asPredicate,
      RelDataType row,
      RelDataTypeFactory types,
      Map<String, ColumnSample> columns,
      int rows,
      HiveConf conf)
      throws Unavailable {
    List<ColumnSample> inputs = new ArrayList<>(columns.values());
    try {
      ExprNodeDesc converted =
          expression.accept(new ExprNodeConverter("sample", row, Collections.emptySet(), types));
      if (!BuiltIns.areAllOf(converted)) {
        throw new Unavailable("a function is not built in");
      }
      if (Math.max(rows, MIN_STOPS)
              * BuiltIns.stepsOf(
                  converted, name -> Objects.requireNonNull(columns.get(name)).longest)
          > MAX_STEPS) {
        throw new Unavailable("its values are too long for this expression");
      }
      ExprNodeEvaluator<?> evaluator = ExprNodeEvaluatorFactory.get(converted, conf);
      PrimitiveObjectInspector result =
          (PrimitiveObjectInspector)
              evaluator.initialize(
                  ObjectInspectorFactory.getStandardStructObjectInspector(
                      new ArrayList<>(columns.keySet()),
                      inputs.stream()
                          .<ObjectInspector>map(it -> it.type)
                          .collect(Collectors.toList())));
      return unused -> {
        Evaluation evaluation = new Evaluation(asPredicate ? 0 : rows);
        evaluation.run(evaluator, result, inputs, rows);
        return evaluation;
      };
    } catch (HiveException | RuntimeException e) {
      throw Unavailable.of(e);
    }
  }

  private void run(
      ExprNodeEvaluator<?> evaluator,
      PrimitiveObjectInspector result,
      List<ColumnSample> inputs,
      int rows)
      throws HiveException, Unavailable {
    @Nullable Object[] row = new Object[inputs.size()];
    for (int i = 0; i < rows; i++) {
      Worker.stopIfAbandoned();
      for (int column = 0; column < row.length; column++) {
        row[column] = inputs.get(column).value(i);
      }
      Object value = evaluator.evaluate(row);
      Object writable = value == null ? null : result.getPrimitiveWritableObject(value);
      if (hashes.length > 0) {
        hashes[i] = Values.hash(writable);
      } else {
        passing.set(i, writable != null && ((BooleanWritable) writable).get());
      }
    }
  }

  @Override
  public long bytes() {
    return (long) hashes.length * Integer.BYTES + passing.size() / Byte.SIZE;
  }
}
