package io.propolis.rules.repair.subquery;

import io.propolis.api.Plans;
import io.propolis.api.plan.AggregateCalls;
import io.propolis.api.plan.Calls;
import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.Filters;
import io.propolis.api.plan.Joins;
import io.propolis.api.plan.LateralViews;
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
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.TableFunctionScan;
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
 * operator: they are added to each grouping, and a limit counts the rows of each key apart. If FROM
 * reads the outer row too, they start further down, at the largest parts of it that do not.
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
   * @param outer gives the outer values, a column each, if they are needed
   * @param operators the end of the chain, the topmost first
   */
  RelNode build(Supplier<RelNode> outer, List<RelNode> operators) {
    RelNode rows = hasOwnKeys() ? ownKeys() : filter(keyed(subquery.from, outer), subquery.where);
    for (int i = operators.size() - 1; i >= 0; i--) {
      rows = apply(operators.get(i), rows, outer);
    }
    return rows;
  }

  /** Returns whether WHERE equates each outer value, so that the outer rows are not needed. */
  boolean hasOwnKeys() {
    return !OuterValues.occurIn(subquery.from) && values.stream().allMatch(this::isEquated);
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
        .comparison(value, Expressions.EQUALITIES)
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
          subquery.comparison(value, Expressions.EQUALITIES).orElseThrow(AssertionError::new);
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

  /** Builds the rows of a part of FROM. */
  private RelNode keyed(RelNode rel, Supplier<RelNode> outer) {
    if (!OuterValues.occurIn(rel)) {
      return Joins.of(JoinRelType.INNER, rel, distinct(outer), calls.bool(true));
    }
    if (rel instanceof Join) {
      return join((Join) rel, outer);
    }
    List<RelNode> inputs = new ArrayList<>(rel.getInputs());
    inputs.replaceAll(input -> keyed(input, outer));
    if (!(rel instanceof SetOp)) {
      return apply(rel, inputs.get(0), outer);
    }
    inputs.replaceAll(Projections::identity);
    return rel.copy(rel.getTraitSet(), inputs);
  }

  private RelNode distinct(Supplier<RelNode> outer) {
    return AggregateCalls.group(
        outer.get(), ImmutableBitSet.range(values.size()), Collections.emptyList());
  }

  /** A side gets keys if it reads the outer row, or if its rows come out without a partner. */
  private RelNode join(Join join, Supplier<RelNode> outer) {
    JoinRelType type = join.getJoinType();
    boolean onRight = OuterValues.occurIn(join.getRight()) || Joins.tracks(type, 1);
    boolean onLeft = OuterValues.occurIn(join.getLeft()) || Joins.tracks(type, 0) || !onRight;
    RelNode left = onLeft ? keyed(join.getLeft(), outer) : join.getLeft();
    RelNode right = onRight ? keyed(join.getRight(), outer) : join.getRight();
    int leftWidth = Subplans.width(join.getLeft());
    int start = Subplans.width(left);
    List<RexNode> leftKeys = onLeft ? keys(left) : Collections.emptyList();
    List<RexNode> rightKeys = onRight ? RexUtil.shift(keys(right), start) : Collections.emptyList();
    List<RexNode> condition = new ArrayList<>();
    condition.add(
        OuterValues.replace(
            RexUtil.shift(join.getCondition(), leftWidth, start - leftWidth),
            value -> (onLeft ? leftKeys : rightKeys).get(values.indexOf(value))));
    for (int i = 0; onLeft && onRight && i < values.size(); i++) {
      condition.add(calls.nullSafeEqual(leftKeys.get(i), rightKeys.get(i)));
    }
    RelNode joined = Joins.of(type, left, right, calls.and(condition));
    List<RexNode> columns = Calls.columnsOf(joined);
    List<RexNode> output = new ArrayList<>(columns.subList(0, leftWidth));
    output.addAll(columns.subList(start, start + Subplans.width(join) - leftWidth));
    for (int i = 0; i < values.size(); i++) {
      boolean fromLeft = onLeft && type != JoinRelType.RIGHT;
      RexNode key = columns.get((fromLeft ? start : columns.size()) - values.size() + i);
      output.add(
          type == JoinRelType.FULL
              ? calls.caseWhen(calls.isNotNull(key), key, keys(joined).get(i))
              : key);
    }
    return Projections.of(joined, output);
  }

  /** An outer value without rows has the grand total alone: the one row of a left join. */
  private RelNode subtotals(Aggregate aggregate, RelNode rows, Supplier<RelNode> outer) {
    KeyedAggregate keyed = new KeyedAggregate(aggregate);
    // The last column is never NULL. Grouping sets have their id there.
    List<AggregateCall> mark =
        Collections.nCopies(aggregate.getGroupCount() == 0 ? 1 : 0, AggregateCalls.countRows(rows));
    RelNode groups = keyed.over(rows, keys(rows), Calls.columnsOf(rows), mark);
    int count = values.size();
    if (!subquery.isTotal(aggregate)) {
      List<RexNode> output = Calls.columnsOf(groups);
      Collections.rotate(output, -count);
      return Projections.of(groups, output);
    }
    RelNode all = distinct(outer);
    List<RexNode> sameKeys = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      RexNode key = RexUtil.shift(Calls.columnsOf(groups).get(i), count);
      sameKeys.add(calls.nullSafeEqual(Calls.columnsOf(all).get(i), key));
    }
    RelNode joined = Joins.of(JoinRelType.LEFT, all, groups, calls.and(sameKeys));
    List<RexNode> columns = Calls.columnsOf(joined);
    List<RexNode> output =
        keyed.orEmpty(
            calls.isNotNull(columns.get(columns.size() - 1)),
            columns.subList(2 * count, columns.size() - mark.size()));
    output.addAll(columns.subList(0, count));
    return Projections.of(joined, output);
  }

  private RelNode apply(RelNode operator, RelNode rows, Supplier<RelNode> outer) {
    if (operator instanceof Filter) {
      return filter(rows, Plans.expressions(operator));
    }
    if (operator instanceof Aggregate) {
      Aggregate aggregate = (Aggregate) operator;
      return Aggregate.isSimple(aggregate) && !subquery.isTotal(aggregate)
          ? group(rows, aggregate.getGroupSet(), aggregate.getAggCallList())
          : subtotals(aggregate, rows, outer);
    }
    if (operator instanceof TableFunctionScan) {
      return tableFunction((TableFunctionScan) operator, rows);
    }
    if (!(operator instanceof Project)) {
      return Numbering.isLimit(operator) ? limit((Sort) operator, rows) : rows;
    }
    List<RexNode> output = new ArrayList<>();
    for (RexNode value : Plans.expressions(operator)) {
      output.add(Numbering.partitioned(rows, onKeys(rows, value), keys(rows)));
    }
    output.addAll(keys(rows));
    return Projections.of(rows, output);
  }

  /** A table function in a select list passes no column on, so it becomes a lateral view. */
  private RelNode tableFunction(TableFunctionScan scan, RelNode rows) {
    RexCall function = LateralViews.functionOf(scan);
    List<RexNode> arguments = new ArrayList<>(function.getOperands());
    arguments.replaceAll(argument -> onKeys(rows, argument));
    RelNode view = LateralViews.of(rows, function.clone(function.getType(), arguments));
    List<RexNode> columns = Calls.columnsOf(view);
    List<RexNode> output =
        new ArrayList<>(columns.subList(0, LateralViews.isOne(scan) ? firstKey(rows) : 0));
    output.addAll(columns.subList(Subplans.width(rows), columns.size()));
    output.addAll(keys(rows));
    return Projections.of(view, output);
  }

  /** Takes conjuncts one by one: joined, those on the outer row alone would look like one value. */
  private RelNode filter(RelNode rows, List<RexNode> conjuncts) {
    return Filters.of(
        rows, conjuncts.stream().map(it -> onKeys(rows, it)).collect(Collectors.toList()));
  }

  private RexNode onKeys(RelNode rows, RexNode expression) {
    return OuterValues.passOn(
        OuterValues.replace(expression, value -> keys(rows).get(values.indexOf(value))),
        rows,
        value -> firstKey(rows) + OuterValues.indexOf(values, value));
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
