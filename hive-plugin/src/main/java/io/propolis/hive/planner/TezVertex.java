package io.propolis.hive.planner;

import io.propolis.api.CallReviser;
import io.propolis.api.Estimate;
import io.propolis.api.Verdict;
import io.propolis.api.Vertex;
import io.propolis.api.plan.OperatorGraph;
import io.propolis.api.plan.OwnOperator;
import io.propolis.hive.joins.PlannedJoins;
import io.propolis.hive.modes.Computations;
import io.propolis.hive.statement.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.core.Join;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.QueryProperties;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.vector.VectorizationContext;
import org.apache.hadoop.hive.ql.parse.ParseContext;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.ReduceWork;
import org.apache.hadoop.hive.ql.plan.TezWork;
import org.jspecify.annotations.Nullable;

/** A vertex, and the choices that rules have made for it. */
final class TezVertex implements Vertex {
  private final BaseWork work;
  private final TezWork graph;
  private final ParseContext plan;
  private final HiveConf conf;
  private final List<Runnable> plantings = new ArrayList<>();
  private final ModeCheck check;
  private final IdentityHashMap<Operator<?>, Map<String, String>> overrides =
      new IdentityHashMap<>();
  private final IdentityHashMap<Operator<?>, UnaryOperator<VectorizationContext>> layouts =
      new IdentityHashMap<>();
  private final Statement statement;
  private boolean rowMode;

  TezVertex(BaseWork work, TezWork graph, ParseContext plan, Statement statement, ModeCheck check) {
    this.statement = statement;
    this.check = check;
    this.work = work;
    this.graph = graph;
    this.plan = plan;
    this.conf = plan.getConf();
  }

  @Override
  public BaseWork work() {
    return work;
  }

  @Override
  public List<Operator<?>> operators() {
    return OperatorGraph.of(work);
  }

  @Override
  public List<ExprNodeGenericFuncDesc> calls() {
    return Computations.callsIn(operators());
  }

  @Override
  public void reviseCalls(CallReviser reviser) {
    RevisedCalls.in(statement).add(work, reviser);
  }

  @Override
  public void shipOwnClasses() {
    statement.shipOwnClasses();
  }

  @Override
  public HiveConf conf() {
    return conf;
  }

  @Override
  public boolean mayBeVectorized() {
    return !rowMode
        && conf.getBoolean("hive.vectorized.execution.enabled", true)
        && (work instanceof MapWork
            || (work instanceof ReduceWork
                && conf.getBoolean("hive.vectorized.execution.reduce.enabled", true)));
  }

  @Override
  public Verdict keepsRowsInRowMode() {
    return mayBeVectorized() ? check.admitsRowMode(work) : Verdict.yes();
  }

  @Override
  public void runInRowMode() {
    rowMode = true;
  }

  @Override
  public Optional<Runnable> replacementBy(OwnOperator operator) {
    return statement.physicalPipeline().replacementBy(operator, this);
  }

  @Override
  public void vectorizeUnder(Operator<?> operator, String key, String value) {
    overrides.computeIfAbsent(operator, unused -> new HashMap<>()).put(key, value);
  }

  @Override
  public void vectorizeFor(Operator<?> operator, UnaryOperator<VectorizationContext> layout) {
    layouts.put(operator, layout);
  }

  @Override
  public Estimate hottestJoinKey() {
    return PlannedJoins.in(statement)
        .largest(
            (rel, costs) ->
                rel instanceof Join ? Optional.of(costs.hottestKey((Join) rel)) : Optional.empty());
  }

  @Override
  public Estimate largestPartition(int keys) {
    return PlannedJoins.in(statement).largest((rel, costs) -> costs.largestPartition(rel, keys));
  }

  @Override
  public TezWork graph() {
    return graph;
  }

  @Override
  public QueryProperties clauses() {
    return plan.getQueryProperties();
  }

  @Override
  public Verdict admitsOwnOperators() {
    return Verdict.require(
        statement.admitsOwnClasses(), "LLAP's daemons do not load a query's jars");
  }

  @Override
  public void plantAfterVectorizer(Runnable step) {
    shipOwnClasses();
    plantings.add(step);
  }

  /** Runs each step of {@link #plantAfterVectorizer} once. */
  void plant() {
    plantings.forEach(Runnable::run);
    plantings.clear();
  }

  boolean isInRowMode() {
    return rowMode;
  }

  Map<String, String> overridesOf(Operator<?> operator) {
    return overrides.getOrDefault(operator, Collections.emptyMap());
  }

  @Nullable UnaryOperator<VectorizationContext> layoutOf(Operator<?> operator) {
    return layouts.get(operator);
  }
}
