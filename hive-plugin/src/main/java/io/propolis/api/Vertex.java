package io.propolis.api;

import io.propolis.api.plan.OwnOperator;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.QueryProperties;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.vector.VectorizationContext;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.plan.TezWork;

/** One vertex of a Tez plan, just before Hive chooses between its vectorized and row operators. */
public interface Vertex {
  /**
   * Returns Hive's description of the vertex. A rule may change it in {@code apply}, and only
   * there.
   */
  BaseWork work();

  /** Returns the operators that run in it. */
  List<Operator<?>> operators();

  /** Returns the calls of functions in those operators. Each comes before its operands. */
  List<ExprNodeGenericFuncDesc> calls();

  /** Has the expressions that Hive's vectorizer builds for this vertex revised. */
  void reviseCalls(CallReviser reviser);

  /** Has the classes of {@code io.propolis.exec} shipped with the plan. */
  void shipOwnClasses();

  /** Returns the statement's settings, which a rule must not change. */
  HiveConf conf();

  /** Returns false if the session or an earlier rule has ruled out vectorized operators. */
  boolean mayBeVectorized();

  /**
   * Tests that row mode would keep the rows, since Hive's two modes disagree on many functions. A
   * rewrite that calls {@link #runInRowMode} all the same is withdrawn, with all other rewrites.
   */
  default Verdict keepsRowsInRowMode() {
    return Verdict.yes();
  }

  /** Has the whole vertex run in row mode, since Hive does not mix the two kinds. */
  void runInRowMode();

  /**
   * Finds the step by which a repair puts one of our operators in place of Hive's faulty one,
   * whatever the mode and however small the tables. Finds none if the operator's rule is switched
   * off or declines, or in a second try, since the operator may be why the first one failed.
   */
  Optional<Runnable> replacementBy(OwnOperator operator);

  /**
   * Has Hive vectorize one operator as it would under another setting.
   *
   * @param operator one of {@link #operators}
   * @param key a setting that Hive reads for each operator, such as {@code
   *     hive.vectorized.execution.mapjoin.native.enabled}
   * @param value its value for this one
   */
  void vectorizeUnder(Operator<?> operator, String key, String value);

  /**
   * Has Hive vectorize one operator, and all after it, for batches of another layout.
   *
   * @param operator one of {@link #operators}
   * @param layout is given the context of the operator's input, and returns the one to use
   */
  void vectorizeFor(Operator<?> operator, UnaryOperator<VectorizationContext> layout);

  /** Returns the graph of vertices that this one is in. */
  TezWork graph();

  /** Returns what Hive has noted of the query's clauses. */
  QueryProperties clauses();

  /** Estimates the largest share of its rows that a shuffle join of the query has for one key. */
  Estimate hottestJoinKey();

  /** The same for a partition of any window of the query that has so many keys. */
  Estimate largestPartition(int keys);

  /** Tests that the tasks of this plan can load the operators of {@code io.propolis.exec}. */
  Verdict admitsOwnOperators();

  /**
   * Has those operators shipped with the plan, and runs the step that plants them after Hive's
   * vectorizer, which would give up on a vertex that has one.
   */
  void plantAfterVectorizer(Runnable step);
}
