package io.propolis.hive.planner;

import io.propolis.api.Verdict;
import io.propolis.api.Vertex;
import io.propolis.api.plan.OperatorGraph;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.ReduceWork;

/** A vertex, and the choices that rules have made for it. */
final class TezVertex implements Vertex {
  private final BaseWork work;
  private final HiveConf conf;
  private final ModeCheck check;
  private final IdentityHashMap<Operator<?>, Map<String, String>> overrides =
      new IdentityHashMap<>();
  private boolean rowMode;

  TezVertex(BaseWork work, HiveConf conf, ModeCheck check) {
    this.check = check;
    this.work = work;
    this.conf = conf;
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
  public void vectorizeUnder(Operator<?> operator, String key, String value) {
    overrides.computeIfAbsent(operator, unused -> new HashMap<>()).put(key, value);
  }

  boolean isInRowMode() {
    return rowMode;
  }

  Map<String, String> overridesOf(Operator<?> operator) {
    return overrides.getOrDefault(operator, Collections.emptyMap());
  }
}
