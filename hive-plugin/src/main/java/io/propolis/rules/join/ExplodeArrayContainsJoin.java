package io.propolis.rules.join;

import io.propolis.api.Costs;
import io.propolis.api.Estimate;
import io.propolis.api.Statistics;
import io.propolis.api.Verdict;
import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.Filters;
import io.propolis.api.plan.Projections;
import io.propolis.api.plan.Subplans;
import io.propolis.rules.common.JoinPlan;
import io.propolis.rules.common.Operators;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.type.SqlTypeUtil;

/**
 * Turns a join on {@code array_contains} into an equi-join with the array's elements.
 *
 * <pre>
 * Join(array_contains(a.ids, b.id))        Join(e = b.id)
 *   a                                =&gt;      explode(array_distinct(ids)) e
 *   b                                          a
 *                                            b
 * </pre>
 *
 * <p>An array contains a value just if exactly one of its distinct elements equals it, so each pair
 * comes once, however often an element is repeated. A NULL or empty array has no element, and a
 * NULL element or value equals nothing, which is how {@code array_contains} treats them. The
 * elements must not be floating point or complex, which Hive does not join as it compares them, nor
 * binary: {@code array_distinct} compares those of Avro by identity. Where the rows with the arrays
 * are preserved, their distinct arrays are exploded instead.
 *
 * <p>The cross product reads every element for every row of the other side, and the new join once.
 * That join has a key, so the rule stops.
 */
final class ExplodeArrayContainsJoin extends CrossProductRule {
  ExplodeArrayContainsJoin() {
    super("Turns a join on array_contains into an equi-join with the elements");
  }

  @Override
  boolean recognises(JoinPlan plan) {
    return find(plan).isPresent();
  }

  private static Optional<RexCall> find(JoinPlan plan) {
    return plan.conjuncts.stream()
        .filter(conjunct -> Expressions.isCall(conjunct, "array_contains"))
        .map(RexCall.class::cast)
        .filter(
            call -> {
              int side = arraySide(plan, call);
              return plan.readsOnly(side, call.getOperands().get(0))
                  && plan.readsOnly(1 - side, call.getOperands().get(1));
            })
        .findFirst();
  }

  private static RexCall test(JoinPlan plan) {
    return find(plan).orElseThrow(IllegalStateException::new);
  }

  private static int arraySide(JoinPlan plan, RexCall test) {
    return plan.reads(0, test.getOperands().get(0)) ? 0 : 1;
  }

  @Override
  Verdict isSafe(JoinPlan plan) {
    RexCall test = test(plan);
    return Verdict.require(
            Expressions.hasExactEquality(test.getOperands().get(1).getType()),
            "the elements are floating point or complex")
        .and(
            () -> !SqlTypeUtil.isBinary(test.getOperands().get(1).getType()),
            "array_distinct does not merge equal binaries in every format")
        .and(() -> Expressions.isMovable(test), "the array or the value could fail on other rows");
  }

  /** The explode runs in row mode, perhaps on the larger input. */
  @Override
  Estimate keyedCost(JoinPlan plan, Costs costs, Statistics statistics) {
    Estimate rows = statistics.rows(plan.left).max(statistics.rows(plan.right));
    return super.keyedCost(plan, costs, statistics)
        .plus(Costs.ofRowMode(rows).map(cost -> cost / 2));
  }

  @Override
  boolean isDirect(JoinPlan plan) {
    return !plan.tracks(arraySide(plan, test(plan)));
  }

  @Override
  RelNode direct(JoinPlan original) {
    JoinPlan plan = original.filtered();
    RexCall test = test(plan);
    int side = arraySide(plan, test);
    RexNode array = plan.local(side, test.getOperands().get(0));
    RelNode exploded =
        Operators.explode(plan.input(side), "explode", plan.calls.call("array_distinct", array));
    RexNode element = Operators.lastColumn(exploded);
    List<RexNode> columns = Operators.columns(exploded, 0, Subplans.width(plan.input(side)));
    columns.add(element);
    RelNode elements = Projections.of(Filters.of(exploded, plan.calls.isNotNull(element)), columns);

    List<RexNode> rest = new ArrayList<>(plan.conjuncts);
    rest.remove(test);
    JoinPlan join = plan.on(rest).with(side, elements);
    RexNode value = join.joined(1 - side, plan.local(1 - side, test.getOperands().get(1)));
    return plan.narrow(
        join.and(plan.calls.equal(join.joined(side, Operators.lastColumn(elements)), value)));
  }
}
