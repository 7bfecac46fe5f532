package io.propolis.rules.repair.subquery;

import io.propolis.api.Plans;
import io.propolis.api.plan.AggregateCalls;
import io.propolis.api.plan.Calls;
import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.Filters;
import io.propolis.api.plan.Joins;
import io.propolis.api.plan.Projections;
import io.propolis.api.plan.Subplans;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * A correlated subquery's rows for all outer rows at once. Each row ends in keys: the outer values
 * for which the subquery gives it.
 *
 * <p>If WHERE equates each outer value with one of the subquery's own, those are the keys.
 * Otherwise FROM is joined with the distinct outer values. The keys then pass up through every
 * operator: they are added to each grouping, and a limit counts the rows of each key apart.
 */
final class KeyedRows {
  private final Subquery subquery;
  private final List<RexNode> values;
  private final Calls calls;

  KeyedRows(Subquery subquery) {
    this.subquery = subquery;
    values = subquery.outerValues();
    calls = new Calls(subquery.from);
  }

  /**
   * Builds the rows of FROM and WHERE, and then of some operators of the chain.
   *
   * @param outer gives the outer rows, if they are needed
   * @param operators the end of the chain, the topmost first
   */
  RelNode build(Supplier<RelNode> outer, List<RelNode> operators) {
    RelNode rows = hasOwnKeys() ? ownKeys() : joinedKeys(outer.get());
    for (int i = operators.size() - 1; i >= 0; i--) {
      RelNode operator = operators.get(i);
      rows =
          operator instanceof Aggregate && !Aggregate.isSimple((Aggregate) operator)
              ? subtotals((Aggregate) operator, rows, outer)
              : apply(operator, rows);
    }
    return rows;
  }

  /** Returns whether WHERE equates each outer value, so that the outer rows are not needed. */
  boolean hasOwnKeys() {
    return values.stream().allMatch(this::isEquated);
  }

  /** Returns the references to the keys of rows built here. */
  List<RexNode> keys(RelNode rows) {
    return Calls.columnsOf(rows).subList(firstKey(rows), Subplans.width(rows));
  }

  /** Groups rows built here by some columns and their keys, and moves the keys to the end. */
  RelNode group(RelNode rows, ImmutableBitSet columns, List<AggregateCall> functions) {
    // Hive's decorrelator, which may yet see this plan, takes the first columns for the grouping.
    List<Integer> grouping = new ArrayList<>(columns.asList());
    grouping.addAll(ImmutableBitSet.range(firstKey(rows), Subplans.width(rows)).asList());
    List<RexNode> input = new ArrayList<>();
    grouping.forEach(column -> input.add(RexInputRef.of(column, rows.getRowType())));
    input.addAll(Calls.columnsOf(rows));
    List<AggregateCall> shifted = new ArrayList<>(functions);
    shifted.replaceAll(function -> AggregateCalls.shift(function, grouping.size()));
    RelNode groups =
        AggregateCalls.group(
            Projections.of(rows, input), ImmutableBitSet.range(grouping.size()), shifted);
    List<RexNode> output = Calls.columnsOf(groups);
    Collections.rotate(output.subList(columns.cardinality(), output.size()), -values.size());
    return Projections.of(groups, output);
  }

  private int firstKey(RelNode rows) {
    return Subplans.width(rows) - values.size();
  }

  private boolean isEquated(RexNode value) {
    return subquery
        .comparison(value, Subquery.EQUALITIES)
        .map(equality -> otherOperand(equality, value))
        .filter(own -> !Expressions.columns(own).isEmpty() && Expressions.isMovable(own))
        .filter(
            own ->
                subquery.uses(value) == 1
                    || (calls.hasType(own, value.getType())
                        && Expressions.hasExactEquality(own.getType())))
        .isPresent();
  }

  private RelNode ownKeys() {
    List<RexNode> where = new ArrayList<>(subquery.where);
    List<RexNode> keys = new ArrayList<>();
    for (RexNode value : values) {
      RexCall equality =
          subquery.comparison(value, Subquery.EQUALITIES).orElseThrow(AssertionError::new);
      RexNode own = otherOperand(equality, value);
      keys.add(own);
      where.set(
          where.indexOf(equality),
          equality.isA(SqlKind.EQUALS) ? calls.isNotNull(own) : calls.bool(true));
    }
    return filter(Projections.appending(subquery.from, keys), where);
  }

  private static RexNode otherOperand(RexCall comparison, RexNode value) {
    return comparison.getOperands().get(1 - comparison.getOperands().indexOf(value));
  }

  private RelNode joinedKeys(RelNode outer) {
    RelNode pairs = Joins.of(JoinRelType.INNER, subquery.from, distinct(outer), calls.bool(true));
    return filter(pairs, subquery.where);
  }

  private RelNode distinct(RelNode outer) {
    List<RexNode> keys = new ArrayList<>();
    values.forEach(value -> keys.add(OuterValues.on(outer, value)));
    return AggregateCalls.group(
        Projections.of(outer, keys), ImmutableBitSet.range(keys.size()), Collections.emptyList());
  }

  /** An outer value without rows has the grand total alone: the one row of a left join. */
  private RelNode subtotals(Aggregate aggregate, RelNode rows, Supplier<RelNode> outer) {
    KeyedAggregate keyed = new KeyedAggregate(aggregate);
    RelNode groups = keyed.over(rows, keys(rows), Calls.columnsOf(rows), Collections.emptyList());
    int count = values.size();
    if (!KeyedAggregate.hasTotal(aggregate)) {
      List<RexNode> output = Calls.columnsOf(groups);
      Collections.rotate(output, -count);
      return Projections.of(groups, output);
    }
    RelNode all = distinct(outer.get());
    List<RexNode> sameKeys = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      RexNode key = RexUtil.shift(Calls.columnsOf(groups).get(i), count);
      sameKeys.add(calls.nullSafeEqual(Calls.columnsOf(all).get(i), key));
    }
    RelNode joined = Joins.of(JoinRelType.LEFT, all, groups, calls.and(sameKeys));
    List<RexNode> columns = Calls.columnsOf(joined);
    List<RexNode> own = columns.subList(2 * count, columns.size());
    List<RexNode> output = keyed.orEmpty(calls.isNotNull(keyed.id(own)), own);
    output.addAll(columns.subList(0, count));
    return Projections.of(joined, output);
  }

  private RelNode apply(RelNode operator, RelNode rows) {
    if (operator instanceof Filter) {
      return filter(rows, Plans.expressions(operator));
    }
    if (operator instanceof Aggregate) {
      Aggregate aggregate = (Aggregate) operator;
      return group(rows, aggregate.getGroupSet(), aggregate.getAggCallList());
    }
    if (operator instanceof Sort) {
      return Numbering.isLimit(operator) ? limit((Sort) operator, rows) : rows;
    }
    List<RexNode> output = new ArrayList<>();
    Plans.expressions(operator).forEach(expression -> output.add(onKeys(rows, expression)));
    output.addAll(keys(rows));
    return Projections.of(rows, output);
  }

  /** Takes conjuncts one by one: joined, those on the outer row alone would look like one value. */
  private RelNode filter(RelNode rows, List<RexNode> conjuncts) {
    return Filters.of(
        rows, conjuncts.stream().map(it -> onKeys(rows, it)).collect(Collectors.toList()));
  }

  private RexNode onKeys(RelNode rows, RexNode expression) {
    return OuterValues.replace(expression, value -> keys(rows).get(values.indexOf(value)));
  }

  private RelNode limit(Sort sort, RelNode rows) {
    RexNode number =
        Numbering.rowNumber(rows, keys(rows), Numbering.order(sort, Calls.columnsOf(rows)));
    RelNode numbered = Projections.appending(rows, number);
    RexNode kept =
        Numbering.keeps(sort, RexInputRef.of(Subplans.width(rows), numbered.getRowType()));
    return Calls.conform(Filters.of(numbered, kept), rows.getRowType());
  }

  /** Reduces rows built here to one a key: the first column of any, their number, and the keys. */
  RelNode anyAndCount(RelNode rows) {
    AggregateCall count = AggregateCalls.countRows(rows);
    RexNode value = Calls.columnsOf(rows).get(0);
    if (!Expressions.isNested(value.getType())) {
      return group(
          rows, ImmutableBitSet.of(), Arrays.asList(AggregateCalls.of("max", rows, 0), count));
    }
    // MAX cannot compare maps.
    List<RexNode> output = new ArrayList<>(keys(rows));
    output.add(0, value);
    output.add(
        1,
        calls.over(
            count.getAggregation(),
            count.getType(),
            Collections.emptyList(),
            keys(rows),
            Collections.emptyList()));
    int width = output.size();
    output.add(Numbering.rowNumber(rows, keys(rows), Collections.emptyList()));
    RelNode numbered = Projections.of(rows, output);
    List<RexNode> columns = Calls.columnsOf(numbered);
    return Projections.of(
        Filters.of(numbered, calls.equal(columns.get(width), calls.literal(1))),
        columns.subList(0, width));
  }
}
