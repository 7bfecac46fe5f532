package io.propolis.rules.repair.subquery;

import io.propolis.api.Hazards;
import io.propolis.api.Plans;
import io.propolis.api.plan.Expressions;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;

/**
 * The ways in which {@link Decorrelation} can bring a subquery and the outer rows together.
 *
 * <p>KEYS reads the outer rows once if the subquery equates each outer value with one of its own.
 * Otherwise it needs an outer input that is cheap to {@linkplain Copies copy}, and outer values
 * that are neither floating point nor complex.
 *
 * <p>PAIRS also serves where KEYS would compute a function that can fail for rows without a
 * partner, or lose the join key that IN gives. It cannot do a join or union whose inputs read the
 * outer row, a window, a table function, or a nested subquery that needs the outer row. Those get
 * KEYS, with the distinct values taken from the table below the outer input. So no copy holds
 * another, and a stack of subqueries does not double at each level.
 *
 * <p>Hive has no operator that stores a result for a second reader, and it merges projections, so
 * no plan can show two readers the same {@code rand()}. Hence nothing fits a subquery that needs
 * KEYS over a value that is random or takes too many operators to copy. Nor does anything fit a
 * user-defined aggregate whose evaluator fails on no rows, or gives a map for them: the plan needs
 * that value as a constant.
 */
enum Strategy {
  /** Joins the subquery's {@link KeyedRows}, which may read the outer rows a second time. */
  KEYS,
  /** Joins the extremes of each key, which decide an {@link Inequality}. */
  EXTREMES,
  /** Builds the {@link PairedRows}. It needs the least, and shuffles the most. */
  PAIRS;

  /** Chooses the cheapest that is right, if any is. */
  static Optional<Strategy> of(Subquery subquery) {
    if (!knowsEmptyResults(subquery)) {
      return Optional.empty();
    }
    boolean ownKeys = new KeyedRows(subquery).hasOwnKeys();
    if (!ownKeys && Inequality.of(subquery).filter(it -> suitsAllKeys(it.rest)).isPresent()) {
      return Optional.of(EXTREMES);
    }
    RelNode outer = subquery.owner.getInput(0);
    boolean readsOuter = !ownKeys || subquery.hasTotal();
    boolean right =
        allowsComparing(subquery, Copies::isRepeatable)
            && (!readsOuter || Copies.isRepeatable(outer));
    if (right
        && (!ownKeys || suitsAllKeys(subquery))
        && (!readsOuter || (suitsDistinctValues(subquery) && Copies.isCheap(outer)))
        && !(comparesTwice(subquery) && nestsComparison(subquery))) {
      return Optional.of(KEYS);
    }
    boolean hasKeys =
        allowsComparing(subquery, Copies::isSteady)
            && (!readsOuter || Copies.outerValues(subquery, outer).isPresent());
    if (PairedRows.canCompute(subquery)
        && (!right || !hasKeys || PairedRows.needsOnlyWindows(subquery))) {
      return Optional.of(PAIRS);
    }
    return hasKeys ? Optional.of(KEYS) : Optional.empty();
  }

  private static boolean allowsComparing(Subquery subquery, Predicate<RelNode> canReadTwice) {
    return !comparesTwice(subquery)
        || (canReadTwice.test(subquery.call.rel)
            && subquery.call.getOperands().stream().allMatch(Hazards::isDeterministic));
  }

  private static boolean knowsEmptyResults(Subquery subquery) {
    return Plans.nodes(subquery.call.rel).stream()
        .filter(rel -> subquery.isTotal(rel) || subquery.globalAggregate().equals(Optional.of(rel)))
        .filter(OuterValues::occurIn)
        .allMatch(total -> new EmptyAggregates((Aggregate) total).values().isPresent());
  }

  /** Each level of IN or SOME that is read twice would double the plan. */
  private static boolean nestsComparison(Subquery subquery) {
    return Copies.subqueries(subquery.call.rel)
        .anyMatch(nested -> comparesTwice(nested) || nestsComparison(nested));
  }

  /** To tell NULL from false, IN and SOME read both of their sides once more. */
  private static boolean comparesTwice(Subquery subquery) {
    return !subquery.call.getOperands().isEmpty()
        && !subquery.isConjunct()
        && !subquery.globalAggregate().isPresent();
  }

  /**
   * The subquery is grouped by its own keys, and computed also for those that no outer row has.
   * Hive does the same only where it joins on bare columns, and has no limit: under one, it
   * computes the select list for the rows that are left.
   */
  private static boolean suitsAllKeys(Subquery subquery) {
    List<RexNode> values = subquery.outerValues();
    boolean doesAsHive =
        values.stream().allMatch(subquery::meetsBareColumn)
            && subquery.chainBeforeJoin().stream().noneMatch(Numbering::isLimit);
    return values.stream().noneMatch(value -> Expressions.isNested(value.getType()))
        && (doesAsHive || !canFailOnOwnRows(subquery));
  }

  /** Conjuncts that do not read the outer row are tested on all rows in any plan. */
  private static boolean canFailOnOwnRows(Subquery subquery) {
    return Stream.concat(
            subquery.where.stream().filter(OuterValues::occurIn),
            subquery.chainBeforeJoin().stream().flatMap(rel -> Plans.expressions(rel).stream()))
        .map(
            expression ->
                OuterValues.replace(expression, value -> new RexInputRef(0, value.getType())))
        .anyMatch(Hazards::canThrow);
  }

  /**
   * The distinct outer values must be found again by a join, and are computed also for rows that
   * have no partner. Their join with FROM lacks the key that the column of an IN would give.
   */
  private static boolean suitsDistinctValues(Subquery subquery) {
    return subquery.outerValues().stream()
            .allMatch(
                value ->
                    Expressions.hasExactEquality(value.getType())
                        && (!Hazards.canThrow(value)
                            || subquery.comparison(value, Expressions.EQUALITIES).isPresent()))
        && (!subquery.member().isPresent()
            || subquery.outerValues().stream()
                .anyMatch(
                    value ->
                        subquery
                            .comparison(value, Expressions.EQUALITIES)
                            .filter(key -> !Expressions.columns(key).isEmpty())
                            .isPresent()));
  }
}
