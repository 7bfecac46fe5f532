package io.propolis.rules.join;

import io.propolis.api.Costs;
import io.propolis.api.Estimate;
import io.propolis.api.Hazards;
import io.propolis.api.HiveRule;
import io.propolis.api.Patterns;
import io.propolis.api.Plans;
import io.propolis.api.Statistics;
import io.propolis.api.Verdict;
import io.propolis.api.plan.Calls;
import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.Joins;
import io.propolis.api.plan.Nulls;
import io.propolis.api.plan.Projections;
import io.propolis.api.plan.Subplans;
import io.propolis.rules.common.JoinPlan;
import io.propolis.rules.common.Operators;
import java.util.Arrays;
import java.util.Optional;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Turns a join without a key, which Hive runs as a cross product, into joins with keys.
 *
 * <p>A subclass knows one kind of condition, and rewrites the join types that it can. The others
 * are reduced to those. A right join is a left join. A full join is a left join, and the right rows
 * without a partner. A left, semi or anti join looks its rows up, by the columns that the condition
 * reads, in the inner join of the distinct values of those columns:
 *
 * <pre>
 * LeftJoin(f(a.x, b.y))          LeftJoin(a.x &lt;=&gt; v.x)
 *   a                      =&gt;      a
 *   b                              Join(f(v.x, b.y))
 *                                    DISTINCT a.x v
 *                                    b
 * </pre>
 *
 * <p>The keyed joins compare no more pairs than the cross product, whatever the data, so these
 * rules fire without statistics. They decline where statistics show that there is nothing to gain.
 */
abstract class CrossProductRule extends HiveRule<JoinPlan> {
  /** Fewer are over before a vertex has started. This decides only where costs are guesses. */
  private static final double MIN_PAIRS = 200_000;

  private static final String SMALL = "the cross product is small";

  CrossProductRule(String summary) {
    super(Patterns.any(Join.class), summary);
  }

  /** Returns whether the condition is of this rule's kind. */
  abstract boolean recognises(JoinPlan plan);

  /** Tests what is particular to this rule. */
  abstract Verdict isSafe(JoinPlan plan);

  /** Returns whether {@link #direct} can rewrite a join of this type. It must for inner joins. */
  abstract boolean isDirect(JoinPlan plan);

  /** Rewrites an inner, left, semi or anti join. */
  abstract RelNode direct(JoinPlan plan);

  @Override
  protected final Optional<JoinPlan> match(RelOptRuleCall call) {
    return Optional.of(JoinPlan.of(call.<Join>rel(0)))
        .filter(plan -> plan.keys().isEmpty() && recognises(plan));
  }

  @Override
  protected final Verdict correct(JoinPlan plan) {
    if (parsesByFormat(plan.left) || parsesByFormat(plan.right)) {
      return Verdict.no("CAST with FORMAT could fail once the join is vectorized");
    }
    if (plan.type == JoinRelType.RIGHT) {
      return correct(plan.swapped());
    }
    if (plan.type == JoinRelType.FULL) {
      return isRepeatable(plan.left, plan.right)
          .and(() -> correct(plan.as(JoinRelType.LEFT)))
          .and(() -> correct(plan.swapped().as(JoinRelType.ANTI)));
    }
    return Verdict.require(
            Hazards.isDeterministic(plan.condition()), "the condition is not deterministic")
        .and(() -> isSafe(plan))
        .and(() -> isDirect(plan) ? Verdict.yes() : canLookUp(plan));
  }

  static Verdict isRepeatable(RelNode... inputs) {
    return Verdict.require(
        Arrays.stream(inputs).allMatch(Hazards::isRepeatable),
        "an input could give other rows a second time");
  }

  private static Verdict canLookUp(JoinPlan plan) {
    return isRepeatable(plan.left)
        .and(
            () ->
                plan.columnsRead(0).asList().stream()
                    .map(column -> Subplans.typeOf(plan.left, column))
                    .map(type -> SqlTypeUtil.isArray(type) ? type.getComponentType() : type)
                    .allMatch(Expressions::hasExactEquality),
            "the preserved rows cannot be looked up by a floating-point or nested column");
  }

  @Override
  protected Verdict pays(JoinPlan plan, Statistics statistics) {
    Costs costs = new Costs(statistics);
    Estimate before = costs.of(plan.build());
    Estimate after =
        keyedCost(plan, costs, statistics)
            .map(cost -> cost * (plan.type == JoinRelType.FULL ? 2 : 1));
    if (before.isReal() && after.isReal()) {
      return Costs.saves(before, after, SMALL);
    }
    // Without column statistics, the tables' row counts still tell a small input.
    Estimate pairs = statistics.scannedRows(plan.left).times(statistics.scannedRows(plan.right));
    return Verdict.require(!pairs.isReal() || pairs.value() >= MIN_PAIRS, SMALL);
  }

  /** Prices the rewritten join and its inputs. No estimate sees through an explode in it. */
  Estimate keyedCost(JoinPlan plan, Costs costs, Statistics statistics) {
    return costs.ofKeyedJoin(plan.left, plan.right);
  }

  @Override
  protected final RelNode rewrite(JoinPlan plan, RelBuilder builder) {
    RelDataType rowType = Joins.of(plan.type, plan.left, plan.right, plan.condition()).getRowType();
    return Calls.conform(keyed(plan), rowType);
  }

  private RelNode keyed(JoinPlan plan) {
    if (plan.type == JoinRelType.RIGHT) {
      return plan.unswap(keyed(plan.swapped()));
    }
    if (plan.type == JoinRelType.FULL) {
      return Subplans.unionAll(
          Arrays.asList(
              keyed(plan.as(JoinRelType.LEFT)),
              plan.pad(1, keyed(plan.swapped().as(JoinRelType.ANTI)))));
    }
    return isDirect(plan) ? direct(plan) : lookUp(plan);
  }

  private RelNode lookUp(JoinPlan plan) {
    ImmutableBitSet read = plan.columnsRead(0);
    RelNode values = Operators.distinct(Projections.select(plan.left, read));
    JoinPlan inner = plan.as(JoinRelType.INNER).with(0, values, read::indexOf);
    RelNode matches = inner.swapped().unswap(direct(inner));
    JoinPlan join = JoinPlan.of(plan.type, plan.left, matches);
    ImmutableBitSet required = Nulls.requiredBy(plan.condition());
    for (int column : read) {
      join =
          join.andEqual(
              Operators.column(plan.left, column),
              Operators.column(matches, Subplans.width(plan.right) + read.indexOf(column)),
              !required.get(column));
    }
    return plan.narrow(join);
  }

  /** A join without a key runs in row mode, where that cast takes dates that it else throws on. */
  private static boolean parsesByFormat(RelNode input) {
    return Plans.nodes(input).stream()
        .flatMap(rel -> Plans.expressions(rel).stream())
        .flatMap(expression -> Plans.parts(expression).stream())
        .anyMatch(part -> Expressions.isCall(part, "cast_format"));
  }
}
