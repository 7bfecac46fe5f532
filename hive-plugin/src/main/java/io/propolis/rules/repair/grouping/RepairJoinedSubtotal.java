package io.propolis.rules.repair.grouping;

import io.propolis.api.Hazards;
import io.propolis.api.Plans;
import io.propolis.api.RepairRule;
import io.propolis.api.plan.Calls;
import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.Subplans;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Keeps the NULL of a subtotal in a constant key on its way through a map join, which puts the
 * constant back in every row. {@link RepairSubtotalKey} cannot help, since the plan is right.
 *
 * <p>The repair hides from Hive that the key is constant, behind a condition that is always true
 * but not deterministic. The rule then no longer sees a constant either.
 */
public final class RepairJoinedSubtotal extends RepairRule<Aggregate> {
  /** Creates the rule. */
  public RepairJoinedSubtotal() {
    super(
        Aggregate.class,
        aggregate -> !Aggregate.isSimple(aggregate),
        "Keeps a subtotal's NULL in a constant grouping key that passes through a join");
  }

  @Override
  protected Optional<Aggregate> match(RelOptRuleCall call) {
    return super.match(call)
        .filter(it -> isJoined(it, Objects.requireNonNull(call.getPlanner().getRoot())))
        .filter(it -> !blankedConstants(it).isEmpty());
  }

  private static ImmutableBitSet blankedConstants(Aggregate aggregate) {
    ImmutableBitSet.Builder keys = ImmutableBitSet.builder();
    for (int key : aggregate.getGroupSet()) {
      if (!aggregate.getGroupSets().stream().allMatch(set -> set.get(key))
          && areConstant(Plans.input(aggregate, 0), ImmutableBitSet.of(key))) {
        keys.set(key);
      }
    }
    return keys.build();
  }

  private static boolean isJoined(Aggregate aggregate, RelNode plan) {
    return Plans.nodes(plan).stream()
        .anyMatch(rel -> rel instanceof Join && Plans.nodes(rel).contains(aggregate));
  }

  /**
   * Follows columns down, together, to where they are computed. Hive does not look into a union.
   */
  private static boolean areConstant(RelNode rel, ImmutableBitSet columns) {
    if (columns.isEmpty()) {
      return true;
    }
    if (rel instanceof Project) {
      List<RexNode> values = new ArrayList<>();
      columns.forEach(column -> values.add(((Project) rel).getProjects().get(column)));
      return values.stream().allMatch(Hazards::isDeterministic)
          && !RexOver.containsOver(values, null)
          && areConstant(Plans.input(rel, 0), Expressions.columns(values));
    }
    if (rel instanceof Aggregate) {
      ImmutableBitSet keys = ((Aggregate) rel).getGroupSet();
      return columns.length() <= keys.cardinality()
          && areConstant(
              Plans.input(rel, 0),
              ImmutableBitSet.of(columns.asList().stream().mapToInt(keys::nth).toArray()));
    }
    int start = 0;
    for (RelNode input : Plans.inputs(rel)) {
      int end = start + Subplans.width(input);
      if (rel instanceof SetOp || !areConstant(input, columns.get(start, end).shift(-start))) {
        return false;
      }
      start = end;
    }
    return columns.length() <= start;
  }

  @Override
  protected RelNode rewrite(Aggregate aggregate, RelBuilder builder) {
    RelNode input = aggregate.getInput();
    Calls calls = new Calls(input);
    List<RexNode> values = Calls.columnsOf(input);
    for (int key : blankedConstants(aggregate)) {
      RexNode value = values.get(key);
      values.set(key, calls.caseWhen(calls.opaqueTrue(), value, calls.nullOf(value.getType())));
    }
    return Subplans.withInput(aggregate, 0, Calls.conform(input, values, input.getRowType()));
  }
}
