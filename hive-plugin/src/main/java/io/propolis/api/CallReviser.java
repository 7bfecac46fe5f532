package io.propolis.api;

import org.apache.hadoop.hive.ql.exec.vector.VectorizationContext;
import org.apache.hadoop.hive.ql.exec.vector.expressions.VectorExpression;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;

/** Sees what Hive's vectorizer builds for each call of a {@link Vertex}, the operands first. */
public interface CallReviser {
  /** Returns the expression to run, which must write to the same column, or filter alike. */
  VectorExpression revise(
      VectorizationContext context, ExprNodeGenericFuncDesc call, VectorExpression built)
      throws HiveException;
}
