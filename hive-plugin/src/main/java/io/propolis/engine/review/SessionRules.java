package io.propolis.engine.review;

import io.propolis.api.Verdict;
import io.propolis.api.plan.Joins;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexOver;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.conf.HiveConf.ConfVars;

/**
 * Holds rewrites to Hive's own settings. A strict check refuses just what it refuses on stock Hive,
 * so that no statement comes to depend on a rewrite.
 */
final class SessionRules {
  private final HiveConf conf;

  SessionRules(HiveConf conf) {
    this.conf = conf;
  }

  Verdict review(ReadCounts before, ReadCounts after) {
    return Verdict.require(
            HiveConf.StrictChecks.checkCartesian(conf) == null
                || after.count(Joins::isCrossProduct) == before.count(Joins::isCrossProduct),
            "a strict check forbids cross products")
        .and(
            () ->
                !conf.getVar(ConfVars.HIVE_EXECUTION_ENGINE).equalsIgnoreCase("mr")
                    || after.count(SessionRules::isStage) <= before.count(SessionRules::isStage),
            "it adds a stage, which is a job of its own under MapReduce");
  }

  private static boolean isStage(RelNode rel) {
    return rel instanceof Project
        ? RexOver.containsOver(((Project) rel).getProjects(), null)
        : rel instanceof Join
            || rel instanceof Aggregate
            || rel instanceof SetOp
            || rel instanceof Sort;
  }
}
