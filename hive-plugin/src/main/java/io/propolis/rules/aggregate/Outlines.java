package io.propolis.rules.aggregate;

import io.propolis.api.Plans;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.hadoop.hive.ql.optimizer.calcite.reloperators.HiveTableScan;

/**
 * Tells the parts of a plan that may stem from one CTE or view. They have the same tables under the
 * same aliases, and as many joins and aggregates.
 */
final class Outlines {
  private final IdentityHashMap<RelNode, Map<String, Long>> known = new IdentityHashMap<>();

  /** Counts the scans, joins and aggregates of a plan. */
  Map<String, Long> of(RelNode plan) {
    RelNode rel = Plans.unwrap(plan);
    Map<String, Long> counts = known.get(rel);
    if (counts == null) {
      counts = new TreeMap<>();
      if (rel instanceof HiveTableScan) {
        counts.put(rel.getTable().getQualifiedName() + ((HiveTableScan) rel).getTableAlias(), 1L);
      } else if (rel instanceof Join || rel instanceof Aggregate) {
        counts.put(rel instanceof Join ? "join" : "aggregate", 1L);
      }
      for (RelNode input : rel.getInputs()) {
        for (Map.Entry<String, Long> part : of(input).entrySet()) {
          counts.merge(part.getKey(), part.getValue(), Long::sum);
        }
      }
      known.put(rel, counts);
    }
    return counts;
  }

  /** Lists the positions of some plans, in an order that depends on their outlines alone. */
  List<Integer> order(List<RelNode> plans) {
    List<Integer> positions = new ArrayList<>(ImmutableBitSet.range(plans.size()).asList());
    positions.sort(Comparator.comparing(i -> of(plans.get(i)).toString()));
    return positions;
  }
}
