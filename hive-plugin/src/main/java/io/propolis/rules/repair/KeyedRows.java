package io.propolis.rules.repair;

import io.propolis.api.Plans;
import io.propolis.rules.common.AggregateCalls;
import io.propolis.rules.common.Calls;
import io.propolis.rules.common.Expressions;
import io.propolis.rules.common.Filters;
import io.propolis.rules.common.Joins;
import io.propolis.rules.common.Projections;
import io.propolis.rules.common.Subplans;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexFieldCollation;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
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
    RelNode rows = values.stream().allMatch(this::isEquated) ? ownKeys() : joinedKeys(outer.get());
    for (int i = operators.size() - 1; i >= 0; i--) {
      rows = apply(operators.get(i), rows);
    }
    return rows;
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
    List<AggregateCall> shifted = new ArrayList<>();
    for (AggregateCall function : functions) {
      List<Integer> arguments = new ArrayList<>(function.getArgList());
      arguments.replaceAll(column -> column + grouping.size());
      shifted.add(
          AggregateCalls.create(
              function.getAggregation(), function.isDistinct(), arguments, function.getType()));
    }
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
    List<RexNode> keys = new ArrayList<>();
    values.forEach(value -> keys.add(OuterValues.on(outer, value)));
    RelNode distinct =
        AggregateCalls.group(
            Projections.of(outer, keys),
            ImmutableBitSet.range(keys.size()),
            Collections.emptyList());
    RelNode pairs = Joins.of(JoinRelType.INNER, subquery.from, distinct, calls.bool(true));
    return filter(pairs, subquery.where);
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
      return ((Sort) operator).fetch == null ? rows : limit((Sort) operator, rows);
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
    RelNode numbered =
        Projections.appending(rows, Collections.singletonList(rowNumber(sort, rows)));
    RexNode number = RexInputRef.of(Subplans.width(rows), numbered.getRowType());
    long skipped = sort.offset == null ? 0 : RexLiteral.intValue(sort.offset);
    long last = skipped + RexLiteral.intValue(Objects.requireNonNull(sort.fetch));
    RexNode inRange =
        calls.and(
            calls.call(">", number, calls.literal((int) skipped)),
            calls.call("<=", number, calls.literal((int) Math.min(last, Integer.MAX_VALUE))));
    return Calls.conform(Filters.of(numbered, inRange), rows.getRowType());
  }

  private RexNode rowNumber(Sort sort, RelNode rows) {
    List<RexFieldCollation> order = new ArrayList<>();
    for (RelFieldCollation key : sort.getCollation().getFieldCollations()) {
      Set<SqlKind> flags = EnumSet.noneOf(SqlKind.class);
      if (key.getDirection().isDescending()) {
        flags.add(SqlKind.DESCENDING);
      }
      boolean nullsFirst = key.nullDirection == RelFieldCollation.NullDirection.FIRST;
      flags.add(nullsFirst ? SqlKind.NULLS_FIRST : SqlKind.NULLS_LAST);
      order.add(new RexFieldCollation(Calls.columnsOf(rows).get(key.getFieldIndex()), flags));
    }
    return calls.ranking("row_number", keys(rows), order);
  }
}
