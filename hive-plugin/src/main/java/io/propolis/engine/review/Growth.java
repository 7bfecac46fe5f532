package io.propolis.engine.review;

import io.propolis.api.Verdict;
import io.propolis.api.plan.Inlining;
import io.propolis.api.plan.LateralViews;
import io.propolis.api.plan.Subplans;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.TableScan;

/**
 * Refuses a firing that would make planning exponential: in Hive's later phases, or together with
 * the other firings of its pass. No rule can tell that from its own shape.
 */
final class Growth {
  private static final int MAX_LATERAL_VIEWS = 8;

  /** A table gets no further scan once it has this many, and this many times as many as it had. */
  private static final int MANY_SCANS = 8;

  private static final int MAX_FACTOR = 3;

  /** Hive traces the columns of a new join or shuffle to the scans, and inlines them on the way. */
  private static final double LARGEST_INLINED = 100_000;

  private final RelNode start;

  Growth(RelNode start) {
    this.start = start;
  }

  /** Judges the replacement of one subtree of a plan by another. */
  Verdict review(RelNode plan, RelNode before, RelNode after) {
    return Verdict.require(
            stacksFewLateralViews(plan, before, after),
            "the plan would have too many lateral views in a row")
        .and(
            () -> Inlining.mostGrowth(before) <= LARGEST_INLINED,
            "a value below doubles with each projection")
        .and(() -> copiesFewScans(plan, before, after), "its input has been copied too often");
  }

  /**
   * Hive's Tez compiler follows every path through the operators, and each lateral view doubles
   * those. A rewrite may add one, or take to Tez what the server would have fetched by itself.
   */
  private static boolean stacksFewLateralViews(RelNode plan, RelNode before, RelNode after) {
    int added = Math.max(0, lateralViewsInARow(after) - lateralViewsInARow(before));
    return lateralViewsInARow(plan) + added <= MAX_LATERAL_VIEWS;
  }

  private static int lateralViewsInARow(RelNode plan) {
    return Subplans.mostOnOnePath(plan, LateralViews::isOne);
  }

  /** A rule that reads its input twice doubles the plan at each level of a stack of its shape. */
  private boolean copiesFewScans(RelNode plan, RelNode before, RelNode after) {
    Map<List<String>, Double> added = scans(after);
    scans(before).forEach((table, count) -> added.merge(table, -count, Double::sum));
    added.values().removeIf(count -> count <= 0);
    if (added.isEmpty()) {
      return true;
    }
    Map<List<String>, Double> written = scans(start);
    Map<List<String>, Double> present = scans(plan);
    return added.keySet().stream()
        .allMatch(
            table ->
                present.getOrDefault(table, 0.0)
                    < Math.max(MANY_SCANS, MAX_FACTOR * written.getOrDefault(table, 0.0)));
  }

  private static Map<List<String>, Double> scans(RelNode plan) {
    ReadCounts uses = new ReadCounts(plan);
    Map<List<String>, Double> counts = new HashMap<>();
    uses.operators().stream()
        .filter(TableScan.class::isInstance)
        .forEach(
            scan -> counts.merge(scan.getTable().getQualifiedName(), uses.of(scan), Double::sum));
    return counts;
  }
}
