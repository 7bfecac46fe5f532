package io.propolis.api.plan;

import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.RelNode;
import org.apache.hadoop.conf.Configuration;

/**
 * The settings of Hive's that rules depend on, as the statement of a plan has them. They can differ
 * from the session's, since a client may send settings with one statement.
 */
public final class PlanSettings {
  /** Hive's planner context has no room for them. Each planning has a cluster of its own. */
  private static final Map<RelOptCluster, PlanSettings> BOUND =
      Collections.synchronizedMap(new WeakHashMap<>());

  private static final PlanSettings ALL_OFF = new PlanSettings();

  /** {@code hive.optimize.constraints.join}: whether rules may rely on what tables declare. */
  public final boolean trustsConstraints;

  /** {@code hive.map.aggr}: whether tasks aggregate before the shuffle. */
  public final boolean aggregatesMapSide;

  /** Whether a rule may count on Hive to merge the copies of {@link SharedPlans}. */
  public final boolean sharesWork;

  private final Set<OwnOperator> operators;
  private final long bytesPerReducer;
  private final int maxReducers;
  private final int fixedReducers;

  private PlanSettings() {
    trustsConstraints = false;
    aggregatesMapSide = false;
    sharesWork = false;
    operators = Collections.emptySet();
    bytesPerReducer = 1;
    maxReducers = 1;
    fixedReducers = 1;
  }

  private PlanSettings(Configuration conf, Set<OwnOperator> operators, boolean sharesWork) {
    this.sharesWork = sharesWork;
    trustsConstraints = conf.getBoolean("hive.optimize.constraints.join", true);
    aggregatesMapSide = conf.getBoolean("hive.map.aggr", true);
    this.operators = operators;
    bytesPerReducer = conf.getLong("hive.exec.reducers.bytes.per.reducer", 256_000_000);
    maxReducers = conf.getInt("hive.exec.reducers.max", 1009);
    fixedReducers = conf.getInt("mapreduce.job.reduces", -1);
  }

  /** Returns whether one of Propolis's own operators is to run in place of Hive's. */
  public boolean runs(OwnOperator operator) {
    return operators.contains(operator);
  }

  /** Returns the reducers that Hive gives to a shuffle of so many bytes. */
  public double reducersFor(double bytes) {
    return fixedReducers > 0
        ? fixedReducers
        : Math.max(1, Math.min(maxReducers, Math.ceil(bytes / (double) bytesPerReducer)));
  }

  /** Returns the settings of the plan that an operator belongs to; all off if it has none. */
  public static PlanSettings of(RelNode anyOperator) {
    return BOUND.getOrDefault(anyOperator.getCluster(), ALL_OFF);
  }

  /** Gives the plans of a cluster their settings, once. The engine calls this, and a unit test. */
  public static void bind(
      RelOptCluster cluster, Configuration conf, Set<OwnOperator> operators, boolean sharesWork) {
    BOUND.computeIfAbsent(cluster, unused -> new PlanSettings(conf, operators, sharesWork));
  }
}
