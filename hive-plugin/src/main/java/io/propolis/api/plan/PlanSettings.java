package io.propolis.api.plan;

import java.util.Collections;
import java.util.Map;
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

  private static final PlanSettings ALL_OFF = new PlanSettings(false, false, false, false);

  /** {@code hive.optimize.constraints.join}: whether rules may rely on what tables declare. */
  public final boolean trustsConstraints;

  /** {@code hive.map.aggr}: whether tasks aggregate before the shuffle. */
  public final boolean aggregatesMapSide;

  /** {@code hive.vectorized.execution.enabled}. */
  public final boolean vectorizes;

  /** Whether Propolis's own operators are to group, which do so at a fraction of Hive's cost. */
  public final boolean hasOwnOperators;

  private PlanSettings(
      boolean trustsConstraints,
      boolean aggregatesMapSide,
      boolean vectorizes,
      boolean hasOwnOperators) {
    this.hasOwnOperators = hasOwnOperators;
    this.trustsConstraints = trustsConstraints;
    this.aggregatesMapSide = aggregatesMapSide;
    this.vectorizes = vectorizes;
  }

  /** Returns the settings of the plan that an operator belongs to; all off if it has none. */
  public static PlanSettings of(RelNode anyOperator) {
    return BOUND.getOrDefault(anyOperator.getCluster(), ALL_OFF);
  }

  /** Gives the plans of a cluster their settings, once. The engine calls this, and a unit test. */
  public static void bind(RelOptCluster cluster, Configuration conf, boolean operatorsAreOn) {
    BOUND.computeIfAbsent(
        cluster,
        unused ->
            new PlanSettings(
                conf.getBoolean("hive.optimize.constraints.join", true),
                conf.getBoolean("hive.map.aggr", true),
                conf.getBoolean("hive.vectorized.execution.enabled", true),
                operatorsAreOn && runsInContainers(conf)));
  }

  /** Returns whether tasks run in Tez's containers, which can load a statement's jars. */
  public static boolean runsInContainers(Configuration conf) {
    return "tez".equalsIgnoreCase(conf.get("hive.execution.engine"))
        && !"llap".equalsIgnoreCase(conf.get("hive.execution.mode"));
  }
}
