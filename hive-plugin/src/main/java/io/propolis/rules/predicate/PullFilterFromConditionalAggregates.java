package io.propolis.rules.predicate;

import io.propolis.api.Costs;
import io.propolis.api.HiveRule;
import io.propolis.api.Patterns;
import io.propolis.api.Plans;
import io.propolis.api.Statistics;
import io.propolis.api.Verdict;
import io.propolis.api.plan.AggregateCalls;
import io.propolis.api.plan.Calls;
import io.propolis.api.plan.Constants;
import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.Nulls;
import io.propolis.rules.common.AggregatedRows;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Reads only the rows that some conditional aggregate takes.
 *
 * <pre>
 * Aggregate(sum(CASE WHEN k = 1 THEN v END),          the same Aggregate
 *           count(CASE WHEN k = 2 THEN 1 END))  =>      Filter(k IN (1, 2)) over t
 *   t
 * </pre>
 *
 * <p>In the other rows every argument is NULL, which the standard functions skip. A group may lose
 * all its rows, so the aggregate must be global, or HAVING must fail for such a group.
 *
 * <p>{@code sum(CASE ... ELSE 0 END)} is 0 over such rows, but NULL over none. It qualifies if
 * HAVING fails in both cases, and the sum is sure to have a value over any row that stays.
 *
 * <p>It pays if statistics show that a fifth of the rows go. It stops when the filter is there.
 */
public final class PullFilterFromConditionalAggregates
    extends HiveRule<PullFilterFromConditionalAggregates.Shape> {
  /** Creates the rule. */
  public PullFilterFromConditionalAggregates() {
    super(
        Patterns.any(
            RelNode.class,
            rel -> AggregatedRows.isTop(rel) && isConditional(new AggregatedRows(rel))),
        "Reads only the rows that some sum(CASE ...) or count(CASE ...) takes");
  }

  private static boolean isConditional(AggregatedRows rows) {
    List<RexNode> arguments = new ArrayList<>();
    rows.functions().forEach(call -> arguments.addAll(rows.arguments(call)));
    return arguments.stream().anyMatch(value -> Expressions.contains(value, Implication::isChoice))
        && arguments.stream().allMatch(Comparisons::isSmall);
  }

  static final class Shape {
    private final AggregatedRows rows;
    private final RexNode needed;

    private Shape(AggregatedRows rows) {
      this.rows = rows;
      needed = needed(rows);
    }
  }

  @Override
  protected Optional<Shape> match(RelOptRuleCall call) {
    return Optional.of(new Shape(new AggregatedRows(call.rel(0))))
        .filter(shape -> !shape.rows.isFilteredBy(shape.needed));
  }

  /** Returns a condition that holds for every row that some function takes. */
  private static RexNode needed(AggregatedRows rows) {
    Calls calls = new Calls(rows.aggregate);
    List<RexNode> branches = new ArrayList<>();
    for (AggregateCall call : rows.functions()) {
      List<RexNode> conditions = new ArrayList<>();
      for (RexNode argument : rows.arguments(call)) {
        conditions.add(counts(rows.source, argument, addsZero(rows, call)));
      }
      branches.add(calls.and(conditions));
    }
    RexNode any = Comparisons.anyOf(calls, branches);
    RexBuilder rexBuilder = rows.source.getCluster().getRexBuilder();
    return Comparisons.isSmall(any)
        ? Constants.simplify(rows.source, RexUtil.pullFactors(rexBuilder, any))
        : calls.bool(true);
  }

  /** Returns a condition that holds wherever a value is not NULL, and if so asked, not zero. */
  private static RexNode counts(RelNode source, RexNode value, boolean skipZero) {
    Plans.countStep();
    Calls calls = new Calls(source);
    if (Implication.isChoice(value)) {
      return takesBranch(source, Implication.asCase(calls, (RexCall) value), skipZero);
    }
    if (!(value instanceof RexCall)) {
      return calls.bool(!RexUtil.isNullLiteral(value, false) && !(skipZero && isZero(value)));
    }
    List<RexNode> conditions = new ArrayList<>();
    List<RexNode> operands = ((RexCall) value).getOperands();
    for (int i = 0; i < operands.size(); i++) {
      RexNode condition = counts(source, operands.get(i), false);
      if (!condition.isAlwaysTrue() && Nulls.needsOperand((RexCall) value, i)) {
        conditions.add(condition);
      }
    }
    return calls.and(conditions);
  }

  private static RexNode takesBranch(RelNode source, List<RexNode> operands, boolean skipZero) {
    Calls calls = new Calls(source);
    List<RexNode> branches = new ArrayList<>();
    List<RexNode> notSkipped = new ArrayList<>();
    for (int i = 0; i + 1 < operands.size(); i += 2) {
      RexNode then = counts(source, operands.get(i + 1), skipZero);
      if (then.isAlwaysFalse()) {
        notSkipped.add(calls.isNotTrue(operands.get(i)));
      } else {
        branches.add(calls.and(operands.get(i), then));
      }
    }
    notSkipped.add(counts(source, operands.get(operands.size() - 1), skipZero));
    branches.add(calls.and(notSkipped));
    return Comparisons.anyOf(calls, branches);
  }

  private static boolean isZero(RexNode value) {
    return value instanceof RexLiteral
        && ((RexLiteral) value).getValue() instanceof BigDecimal
        && ((BigDecimal) ((RexLiteral) value).getValue()).signum() == 0;
  }

  private static boolean addsZero(AggregatedRows rows, AggregateCall call) {
    if (!AggregateCalls.nameOf(call).equals("sum")) {
      return false;
    }
    RexNode argument = rows.arguments(call).get(0);
    return !counts(rows.source, argument, true).equals(counts(rows.source, argument, false));
  }

  @Override
  protected Verdict correct(Shape shape) {
    AggregatedRows rows = shape.rows;
    return Verdict.require(
            rows.functions().stream()
                .allMatch(call -> AggregateCalls.isStandard(call.getAggregation())),
            "a function is not known to skip NULL")
        .and(rows::mayLoseEmptyGroups, "a group without such rows would vanish")
        .and(() -> zerosMakeNoDifference(rows), "ELSE 0 gives 0 where no rows give NULL")
        .and(() -> rows.canBeFilteredBy(shape.needed))
        .and(() -> Expressions.isMovable(shape.needed), "a condition can fail");
  }

  /**
   * A sum whose argument is never NULL has its value in any group that keeps a row. Of a lone sum,
   * a group that keeps only NULLs is like one that keeps no row: HAVING fails for 0 and for NULL.
   */
  private static boolean zerosMakeNoDifference(AggregatedRows rows) {
    List<AggregateCall> sums = rows.functions();
    sums.removeIf(call -> !addsZero(rows, call));
    if (sums.isEmpty()) {
      return true;
    }
    ImmutableBitSet notNull = Nulls.notNullColumns(rows.source);
    boolean keepValues =
        rows.functions().size() == 1
            || sums.stream().allMatch(sum -> Nulls.isNotNull(rows.arguments(sum).get(0), notNull));
    Aggregate aggregate = rows.aggregate;
    RexNode overZeros =
        Expressions.substitute(
            rows.having(),
            column -> {
              int index = column.getIndex() - aggregate.getGroupCount();
              return index >= 0 && sums.contains(aggregate.getAggCallList().get(index))
                  ? new Calls(aggregate).literal(0, column.getType())
                  : column;
            });
    return keepValues
        && rows.rejectsEmptyGroups(rows.having())
        && rows.rejectsEmptyGroups(overZeros);
  }

  @Override
  protected Verdict pays(Shape shape, Statistics statistics) {
    return new Costs(statistics)
        .filters(shape.rows.source, shape.needed, "the conditions take most rows");
  }

  @Override
  protected RelNode rewrite(Shape shape, RelBuilder builder) {
    return shape.rows.filtered(shape.needed);
  }
}
