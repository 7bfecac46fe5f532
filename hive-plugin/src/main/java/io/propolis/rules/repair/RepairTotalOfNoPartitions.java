package io.propolis.rules.repair;

import io.propolis.api.Estimate;
import io.propolis.api.HiveRule;
import io.propolis.api.Patterns;
import io.propolis.api.Plans;
import io.propolis.api.Repair;
import io.propolis.api.Verdict;
import io.propolis.rules.common.Projections;
import io.propolis.rules.common.Subplans;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Keeps the grand total of a ROLLUP or CUBE over a table of which no partition is read.
 *
 * <p>The total of no rows comes from the tasks that feed the aggregate, and such a scan has no
 * task. A limit that no table reaches puts a reducer after it, and a reducer always runs. The rule
 * stops because it does not look below a limit.
 */
public final class RepairTotalOfNoPartitions extends HiveRule<RelNode> implements Repair {
  /** Creates the rule. */
  public RepairTotalOfNoPartitions() {
    super(
        Patterns.any(
            Aggregate.class,
            aggregate ->
                aggregate.getGroupCount() > 0
                    && aggregate.getGroupSets().contains(ImmutableBitSet.of())),
        "Keeps the grand total of grouping sets over a table of which no partition is read");
  }

  @Override
  protected Optional<RelNode> match(RelOptRuleCall call) {
    Aggregate aggregate = call.rel(0);
    RelNode input = Plans.input(aggregate, 0);
    RelNode repaired = withTasks(input, call, new IdentityHashMap<>());
    return repaired.equals(input)
        ? Optional.empty()
        : Optional.of(Subplans.withInput(aggregate, 0, repaired));
  }

  /** Visits a shared operator once. */
  private static RelNode withTasks(
      RelNode rel, RelOptRuleCall call, IdentityHashMap<RelNode, RelNode> done) {
    RelNode repaired = done.get(rel);
    if (repaired == null) {
      repaired = repair(rel, call, done);
      done.put(rel, repaired);
    }
    return repaired;
  }

  private static RelNode repair(
      RelNode rel, RelOptRuleCall call, IdentityHashMap<RelNode, RelNode> done) {
    if (rel instanceof Aggregate || rel instanceof Sort) {
      return rel;
    }
    if (rel instanceof TableScan
        || (rel instanceof Filter && Plans.input(rel, 0) instanceof TableScan)) {
      // The count of a table or partition is never a real zero, so this sums none.
      Estimate rows = statistics(call).scannedRows(rel);
      return rows.isReal() && rows.value() == 0
          ? call.builder().push(Projections.identity(rel)).limit(0, Integer.MAX_VALUE).build()
          : rel;
    }
    List<RelNode> inputs = rel.getInputs().stream().map(Plans::unwrap).collect(Collectors.toList());
    List<RelNode> repaired =
        inputs.stream().map(input -> withTasks(input, call, done)).collect(Collectors.toList());
    return repaired.equals(inputs) ? rel : rel.copy(rel.getTraitSet(), repaired);
  }

  @Override
  protected Verdict correct(RelNode repaired) {
    return Verdict.yes();
  }

  @Override
  protected RelNode rewrite(RelNode repaired, RelBuilder builder) {
    return repaired;
  }
}
