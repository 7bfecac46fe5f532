package io.propolis.rules.repair;

import io.propolis.api.HiveRule;
import io.propolis.api.Patterns;
import io.propolis.api.Plans;
import io.propolis.api.Repair;
import io.propolis.api.Verdict;
import io.propolis.rules.common.Calls;
import io.propolis.rules.common.Expressions;
import io.propolis.rules.common.Subplans;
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
public final class RepairJoinedSubtotal extends HiveRule<RepairJoinedSubtotal.Shape>
    implements Repair {
  /** Creates the rule. */
  public RepairJoinedSubtotal() {
    super(
        Patterns.any(Aggregate.class, aggregate -> !Aggregate.isSimple(aggregate)),
        "Keeps a subtotal's NULL in a constant grouping key that passes through a join");
  }

  static final class Shape {
    private final Aggregate aggregate;
    private final ImmutableBitSet keys;

    private Shape(Aggregate aggregate, ImmutableBitSet keys) {
      this.aggregate = aggregate;
      this.keys = keys;
    }
  }

  @Override
  protected Optional<Shape> match(RelOptRuleCall call) {
    Aggregate aggregate = call.rel(0);
    if (!isJoined(aggregate, Objects.requireNonNull(call.getPlanner().getRoot()))) {
      return Optional.empty();
    }
    ImmutableBitSet.Builder keys = ImmutableBitSet.builder();
    for (int key : aggregate.getGroupSet()) {
      if (!aggregate.getGroupSets().stream().allMatch(set -> set.get(key))
          && isConstant(Plans.input(aggregate, 0), key)) {
        keys.set(key);
      }
    }
    return keys.isEmpty() ? Optional.empty() : Optional.of(new Shape(aggregate, keys.build()));
  }

  private static boolean isJoined(Aggregate aggregate, RelNode plan) {
    return Plans.nodes(plan).stream()
        .anyMatch(rel -> rel instanceof Join && Plans.nodes(rel).contains(aggregate));
  }

  /** Follows a column down to where it is computed. Hive does not look into a union. */
  private static boolean isConstant(RelNode rel, int column) {
    if (rel instanceof Project) {
      RexNode value = ((Project) rel).getProjects().get(column);
      return Expressions.isDeterministic(value)
          && !RexOver.containsOver(value)
          && Expressions.columns(value).asList().stream()
              .allMatch(read -> isConstant(Plans.input(rel, 0), read));
    }
    if (rel instanceof Aggregate) {
      ImmutableBitSet keys = ((Aggregate) rel).getGroupSet();
      return column < keys.cardinality() && isConstant(Plans.input(rel, 0), keys.nth(column));
    }
    int start = 0;
    for (RelNode input : Plans.inputs(rel)) {
      if (column < start + Subplans.width(input)) {
        return !(rel instanceof SetOp) && isConstant(input, column - start);
      }
      start += Subplans.width(input);
    }
    return false;
  }

  @Override
  protected Verdict correct(Shape shape) {
    return Verdict.yes();
  }

  @Override
  protected RelNode rewrite(Shape shape, RelBuilder builder) {
    RelNode input = shape.aggregate.getInput();
    Calls calls = new Calls(input);
    List<RexNode> values = Calls.columnsOf(input);
    for (int key : shape.keys) {
      RexNode value = values.get(key);
      values.set(
          key, calls.caseWhen(calls.unforeseenTruth(), value, calls.nullOf(value.getType())));
    }
    return Subplans.withInput(shape.aggregate, 0, Calls.conform(input, values, input.getRowType()));
  }
}
