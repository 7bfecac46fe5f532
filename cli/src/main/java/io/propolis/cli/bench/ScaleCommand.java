package io.propolis.cli.bench;

import io.propolis.cli.bench.PlanCheck.Finding;
import io.propolis.cli.bench.TezGraph.Scan;
import io.propolis.cli.measure.Mode;
import io.propolis.cli.measure.PlanPair;
import io.propolis.cli.tpcds.Variant;
import io.propolis.sandbox.hive.HiveSession;
import picocli.CommandLine.Command;

/** {@code propolis bench scale}: what the rules do to plans for a cluster's worth of data. */
@Command(
    name = "scale",
    description =
        "Plans against the statistics of scale 10,000, without data, and checks that no rewrite"
            + " sends a fact table to a shuffle join that stock Hive keeps out of one.")
public final class ScaleCommand extends PlanCheck {
  @Override
  Variant variant() {
    return Variant.EMPTY_SCALE_10000;
  }

  @Override
  void inspect(HiveSession session, String sql, PlanPair plans, Finding finding) {
    if (!plans.differ()) {
      return;
    }
    PhysicalPlan off = PhysicalPlan.of(Mode.OFF.applyTo(session), sql);
    PhysicalPlan on = PhysicalPlan.of(Mode.ON.applyTo(session), sql);
    finding.compare("Fact scans", off.factScans().size(), on.factScans().size());
    finding.compare(
        "Shuffle-joined", off.count(Scan::shuffleJoined), on.count(Scan::shuffleJoined));
    on.tablesWithMore(Scan::shuffleJoined, off)
        .forEach(table -> finding.faults().add("one more shuffle join of " + table));
  }

  @Override
  String conclusion(long faulty) {
    return faulty + " fail to compile or gain a shuffle join of a fact table.";
  }
}
