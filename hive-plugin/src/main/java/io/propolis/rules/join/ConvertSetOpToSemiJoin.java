package io.propolis.rules.join;

import io.propolis.api.Costs;
import io.propolis.api.Hazards;
import io.propolis.api.HiveRule;
import io.propolis.api.Patterns;
import io.propolis.api.Plans;
import io.propolis.api.Statistics;
import io.propolis.api.Verdict;
import io.propolis.api.plan.Calls;
import io.propolis.api.plan.Comparison;
import io.propolis.api.plan.Nulls;
import io.propolis.api.plan.Projections;
import io.propolis.api.plan.Subplans;
import io.propolis.rules.common.JoinPlan;
import io.propolis.rules.common.Operators;
import java.util.Optional;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Minus;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Lets the small input of an INTERSECT or EXCEPT filter the large one. Hive groups and shuffles all
 * rows of both.
 *
 * <pre>
 * large INTERSECT small        =&gt;  DISTINCT SemiJoin(large, small)
 * large EXCEPT small           =&gt;  DISTINCT AntiJoin(large, small)
 * small EXCEPT [ALL] large     =&gt;  small EXCEPT [ALL] SemiJoin(large, small)
 * small INTERSECT ALL large    =&gt;  small INTERSECT ALL SemiJoin(large, small)
 * </pre>
 *
 * <p>Set operations take NULL for equal to NULL, so the joins compare with {@code <=>} unless a
 * column is never NULL on one side. The last two forms drop only rows that the small input lacks,
 * which count for nothing, and keep the others as often as they occur; they read the small input
 * twice, so it must be repeatable. Floating-point and complex columns are left alone, because Hive
 * does not join them as it groups them. Empty inputs need no special case.
 *
 * <p>It pays if the small input can be broadcast, and the large one has many groups to save. A set
 * operation that is kept has a semi join on all columns as an input, which the rule leaves alone,
 * so it stops.
 */
final class ConvertSetOpToSemiJoin extends HiveRule<ConvertSetOpToSemiJoin.Inputs> {
  ConvertSetOpToSemiJoin() {
    super(
        Patterns.any(SetOp.class, op -> !(op instanceof Union) && op.getInputs().size() == 2),
        "Filters the large input of INTERSECT or EXCEPT by the small one");
  }

  @Override
  protected Optional<Inputs> match(RelOptRuleCall call) {
    SetOp setOp = call.rel(0);
    if (Plans.inputs(setOp).stream().anyMatch(ConvertSetOpToSemiJoin::isFiltered)) {
      return Optional.empty();
    }
    Statistics statistics = statistics(call);
    double first = statistics.rows(setOp.getInput(0)).value();
    int large = first >= statistics.rows(setOp.getInput(1)).value() ? 0 : 1;
    // EXCEPT ALL needs every row of its first input.
    return Optional.of(new Inputs(setOp, setOp.all && setOp instanceof Minus ? 1 : large));
  }

  private static boolean isFiltered(RelNode input) {
    return input instanceof Join && ((Join) input).getJoinType() == JoinRelType.SEMI;
  }

  @Override
  protected Verdict correct(Inputs inputs) {
    return Verdict.require(
            inputs.join(JoinRelType.SEMI).keys().stream().allMatch(Comparison::isExact),
            "a column is floating point or complex")
        .and(
            () -> !inputs.keepsSetOp() || Hazards.isRepeatable(inputs.small),
            "the small input could give other rows a second time");
  }

  @Override
  protected Verdict pays(Inputs inputs, Statistics statistics) {
    ImmutableBitSet all = ImmutableBitSet.range(Subplans.width(inputs.setOp));
    return statistics
        .broadcasts(Operators.distinct(inputs.small), all)
        .and(() -> new Costs(statistics).saves(inputs.setOp, build(inputs)));
  }

  @Override
  protected RelNode rewrite(Inputs inputs, RelBuilder builder) {
    return build(inputs);
  }

  private static RelNode build(Inputs inputs) {
    SetOp setOp = inputs.setOp;
    if (inputs.keepsSetOp()) {
      return Subplans.withInput(setOp, inputs.largeSide, inputs.join(JoinRelType.SEMI).build());
    }
    RelNode kept =
        inputs.join(setOp instanceof Minus ? JoinRelType.ANTI : JoinRelType.SEMI).build();
    return Calls.conform(
        Operators.distinct(Projections.of(kept, Calls.columnsOf(kept))), setOp.getRowType());
  }

  /** The two inputs of a set operation. */
  static final class Inputs {
    final SetOp setOp;
    final int largeSide;
    final RelNode large;
    final RelNode small;

    Inputs(SetOp setOp, int largeSide) {
      this.setOp = setOp;
      this.largeSide = largeSide;
      this.large = setOp.getInput(largeSide);
      this.small = setOp.getInput(1 - largeSide);
    }

    boolean keepsSetOp() {
      return setOp.all || (setOp instanceof Minus && largeSide == 1);
    }

    JoinPlan join(JoinRelType type) {
      // Hive's anti join can lose a left row whose key is NULL, unless the key is null-safe.
      ImmutableBitSet notNull =
          Nulls.notNullColumns(large)
              .union(type == JoinRelType.ANTI ? ImmutableBitSet.of() : Nulls.notNullColumns(small));
      JoinPlan plan = JoinPlan.of(type, large, small);
      for (int i = 0; i < Subplans.width(setOp); i++) {
        plan =
            plan.andEqual(Operators.column(large, i), Operators.column(small, i), !notNull.get(i));
      }
      return plan;
    }
  }
}
