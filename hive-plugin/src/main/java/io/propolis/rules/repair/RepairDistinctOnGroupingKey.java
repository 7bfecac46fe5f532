package io.propolis.rules.repair;

import io.propolis.api.HiveRule;
import io.propolis.api.Patterns;
import io.propolis.api.Repair;
import io.propolis.api.Verdict;
import io.propolis.rules.common.Projections;
import io.propolis.rules.common.Subplans;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.calcite.util.mapping.Mappings;

/**
 * Lets a DISTINCT aggregate of a grouping key see the key's values in subtotals: {@code
 * count(DISTINCT k) ... GROUP BY ROLLUP (k)}.
 *
 * <p>Hive shuffles such a column only once, as the key, which a subtotal sets to NULL. The
 * aggregate gets a copy of the column instead, and then no longer matches.
 */
public final class RepairDistinctOnGroupingKey extends HiveRule<Aggregate> implements Repair {
  /** Creates the rule. */
  public RepairDistinctOnGroupingKey() {
    super(
        Patterns.any(
            Aggregate.class,
            aggregate ->
                aggregate.getAggCallList().stream().anyMatch(call -> isFaulty(aggregate, call))),
        "Lets count(DISTINCT k) see the values of k in the subtotals of ROLLUP (k)");
  }

  @Override
  public String ticket() {
    return "";
  }

  private static boolean isFaulty(Aggregate aggregate, AggregateCall call) {
    ImmutableBitSet keys = ImmutableBitSet.of(call.getArgList()).intersect(aggregate.getGroupSet());
    return call.isDistinct()
        && !aggregate.getGroupSets().stream().allMatch(set -> set.contains(keys));
  }

  @Override
  protected Optional<Aggregate> match(RelOptRuleCall call) {
    return Optional.of(call.rel(0));
  }

  @Override
  protected Verdict correct(Aggregate aggregate) {
    return Verdict.yes();
  }

  @Override
  protected RelNode rewrite(Aggregate aggregate, RelBuilder builder) {
    RelNode input = aggregate.getInput();
    ImmutableBitSet keys = aggregate.getGroupSet();
    List<RexNode> copies = new ArrayList<>();
    keys.forEach(key -> copies.add(RexInputRef.of(key, input.getRowType())));
    int width = Subplans.width(input);
    Mappings.TargetMapping toCopies =
        Mappings.target(
            (IntFunction<Integer>)
                column -> keys.get(column) ? width + keys.indexOf(column) : column,
            width,
            width + keys.cardinality());
    List<AggregateCall> calls = new ArrayList<>();
    for (AggregateCall call : aggregate.getAggCallList()) {
      calls.add(call.transform(toCopies));
    }
    return aggregate.copy(
        aggregate.getTraitSet(),
        Projections.appending(input, copies),
        keys,
        aggregate.getGroupSets(),
        calls);
  }
}
