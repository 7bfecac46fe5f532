package io.propolis.rules.repair.subquery;

import io.propolis.api.Hazards;
import io.propolis.api.Plans;
import io.propolis.api.plan.Expressions;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;

/** The ways in which {@link Decorrelation} can bring a subquery and the outer rows together. */
enum Strategy {
  /** Joins the subquery's {@link KeyedRows}, which may read the outer rows a second time. */
  KEYS,
  /** Joins the extremes of each key, which decide an {@link Inequality}. */
  EXTREMES,
  /** Builds the {@link PairedRows}. It needs the least, and shuffles the most. */
  PAIRS;

  /** Beyond this many operators the outer plan is not copied, since copies of copies double it. */
  private static final int MOST_COPIED = 60;

  /** Chooses the cheapest that is right, if any is. */
  static Optional<Strategy> of(Subquery subquery) {
    if (!knowsEmptyResults(subquery.globalAggregate())
        || !knowsEmptyResults(subquery.grandTotal())) {
      return Optional.empty();
    }
    boolean ownKeys = new KeyedRows(subquery).hasOwnKeys();
    if (!ownKeys && Inequality.of(subquery).filter(it -> suitsAllKeys(it.rest)).isPresent()) {
      return Optional.of(EXTREMES);
    }
    RelNode outer = subquery.owner.getInput(0);
    boolean readsOuter = !ownKeys || subquery.grandTotal().isPresent();
    boolean right =
        (!readsOuter || isRepeatable(outer))
            && (!comparesTwice(subquery)
                || (isRepeatable(subquery.call.rel)
                    && subquery.call.getOperands().stream().allMatch(Hazards::isDeterministic)));
    if (right
        && (!ownKeys || suitsAllKeys(subquery))
        && (!readsOuter || (suitsDistinctValues(subquery) && isCheapToCopy(outer)))) {
      return Optional.of(KEYS);
    }
    if (PairedRows.canCompute(subquery) && (!right || PairedRows.needsOnlyWindows(subquery))) {
      return Optional.of(PAIRS);
    }
    return right ? Optional.of(KEYS) : Optional.empty();
  }

  private static boolean knowsEmptyResults(Optional<Aggregate> aggregate) {
    return aggregate.map(it -> new EmptyAggregates(it).values().isPresent()).orElse(true);
  }

  /** To tell NULL from false, IN and SOME read both of their sides once more. */
  private static boolean comparesTwice(Subquery subquery) {
    return !subquery.call.getOperands().isEmpty()
        && !subquery.isConjunct()
        && !subquery.globalAggregate().isPresent();
  }

  /**
   * The subquery is grouped by its own keys, and computed also for those that no outer row has.
   * Hive does the same only where it joins on bare columns.
   */
  private static boolean suitsAllKeys(Subquery subquery) {
    List<RexNode> values = subquery.outerValues();
    return values.stream().noneMatch(value -> Expressions.isNested(value.getType()))
        && (values.stream().allMatch(subquery::meetsBareColumn) || !canFailOnOwnRows(subquery));
  }

  /** Conjuncts that do not read the outer row are tested on all rows in any plan. */
  private static boolean canFailOnOwnRows(Subquery subquery) {
    List<RelNode> chain = subquery.relevantChain();
    int beforeJoin = subquery.globalAggregate().map(chain::indexOf).orElse(0);
    return Stream.concat(
            subquery.where.stream().filter(OuterValues::occurIn),
            chain.stream().skip(beforeJoin).flatMap(rel -> Plans.expressions(rel).stream()))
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
                            || subquery.comparison(value, Subquery.EQUALITIES).isPresent()))
        && (!subquery.member().isPresent()
            || subquery.outerValues().stream()
                .anyMatch(
                    value ->
                        subquery
                            .comparison(value, Subquery.EQUALITIES)
                            .filter(key -> !Expressions.columns(key).isEmpty())
                            .isPresent()));
  }

  private static boolean isRepeatable(RelNode plan) {
    return Hazards.isRepeatable(plan)
        && subqueries(plan).allMatch(nested -> isRepeatable(nested.call.rel));
  }

  /** A correlated subquery of the outer plan may yet copy a part of it. */
  private static boolean isCheapToCopy(RelNode outer) {
    return size(outer, MOST_COPIED) <= MOST_COPIED
        && subqueries(outer).noneMatch(nested -> OuterValues.occurIn(nested.call.rel));
  }

  private static Stream<Subquery> subqueries(RelNode plan) {
    return Plans.nodes(plan).stream().flatMap(rel -> Subquery.of(rel).stream());
  }

  /** Counts a shared operator as often as it is used, and stops soon after a limit. */
  private static int size(RelNode rel, int limit) {
    int size = 1;
    for (RelNode input : Plans.inputs(rel)) {
      size += size > limit ? 0 : size(input, limit - size);
    }
    return size;
  }
}
