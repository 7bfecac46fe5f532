package io.propolis.api.plan;

import io.propolis.api.Vertex;
import java.util.EnumSet;
import java.util.Set;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedUDAFs;
import org.apache.hadoop.hive.ql.plan.AggregationDesc;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;
import org.apache.hadoop.hive.ql.plan.api.OperatorType;

/** Foresees where Hive's vectorizer gives up. It may give up in other places too. */
public final class Vectorizable {
  private static final Set<OperatorType> NEVER_VECTORIZED =
      EnumSet.of(
          OperatorType.JOIN,
          OperatorType.MERGEJOIN,
          OperatorType.UDTF,
          OperatorType.SCRIPT,
          OperatorType.DEMUX);

  private Vectorizable() {}

  /** Returns false if a vertex is sure to run in row mode, unless a later rule changes it. */
  public static boolean holdsFor(Vertex vertex) {
    return vertex.mayBeVectorized()
        && vertex.operators().stream().noneMatch(Vectorizable::rulesOut);
  }

  /** Returns whether an operator keeps its whole vertex in row mode. */
  public static boolean rulesOut(Operator<?> operator) {
    if (!(operator.getConf() instanceof GroupByDesc)) {
      return NEVER_VECTORIZED.contains(operator.getType());
    }
    GroupByDesc grouping = (GroupByDesc) operator.getConf();
    return grouping.getAggregators().stream()
        .anyMatch(
            it ->
                !hasVectorizedCode(it)
                    || (it.getDistinct() && grouping.getMode() != GroupByDesc.Mode.HASH));
  }

  private static boolean hasVectorizedCode(AggregationDesc function) {
    return function.getGenericUDAFName().equalsIgnoreCase("ds_kll_sketch")
        || function.getGenericUDAFEvaluator().getClass().isAnnotationPresent(VectorizedUDAFs.class);
  }
}
