package io.propolis.cli.bench;

import com.google.common.collect.Sets;
import io.propolis.cli.bench.PlanCheck.Finding;
import io.propolis.cli.bench.TezGraph.Scan;
import io.propolis.cli.measure.Mode;
import io.propolis.cli.measure.PlanPair;
import io.propolis.cli.tpcds.Variant;
import io.propolis.sandbox.hive.HiveSession;
import java.util.Set;
import picocli.CommandLine.Command;

/** {@code propolis bench pruning}. */
@Command(
    name = "pruning",
    description =
        "Plans with the fact tables partitioned by month, and checks that no rewrite costs a query"
            + " its static or dynamic partition pruning.")
public final class PruningCommand extends PlanCheck {
  @Override
  Variant variant() {
    return Variant.PARTITIONED;
  }

  @Override
  void inspect(HiveSession session, String sql, PlanPair plans, Finding finding) {
    if (plans.differ()) {
      inspectStatic(session, sql, finding);
      inspectDynamic(
          PhysicalPlan.of(Mode.OFF.applyTo(session), sql),
          PhysicalPlan.of(Mode.ON.applyTo(session), sql),
          finding);
    }
  }

  private static void inspectStatic(HiveSession session, String sql, Finding finding) {
    Set<String> off = PhysicalPlan.partitions(Mode.OFF.applyTo(session), sql);
    Set<String> on = PhysicalPlan.partitions(Mode.ON.applyTo(session), sql);
    finding.compare("Partitions", off.size(), on.size());
    int extra = Sets.difference(on, off).size();
    if (extra > 0) {
      finding.faults().add(extra + " partitions lose their static pruning");
    }
  }

  /** Fewer pruned scans alone is no loss, since a rule may have merged or removed some. */
  static void inspectDynamic(PhysicalPlan off, PhysicalPlan on, Finding finding) {
    finding.compare("Fact scans", off.factScans().size(), on.factScans().size());
    finding.compare(
        "Pruned dynamically",
        off.count(Scan::prunedDynamically),
        on.count(Scan::prunedDynamically));
    on.tablesWithMore(scan -> !scan.prunedDynamically(), off).stream()
        .filter(table -> off.only(table).count(Scan::prunedDynamically) > 0)
        .forEach(table -> finding.faults().add(table + " loses dynamic pruning"));
  }

  @Override
  String conclusion(long faulty) {
    return faulty + " fail to compile or lose pruning.";
  }
}
