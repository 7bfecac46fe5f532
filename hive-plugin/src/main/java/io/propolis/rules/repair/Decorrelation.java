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
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlQuantifyOperator;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Replaces correlated subqueries by left joins with their {@link KeyedRows}, reduced to one row a
 * key, so that no outer row is lost or repeated. The join is null-safe wherever a NULL outer value
 * can have rows. Hive's own rules later make inner, semi and anti joins of these where they can.
 */
final class Decorrelation {
  private final Supplier<RelNode> outer;
  private final Calls calls;
  private RelNode joined;

  /**
   * Starts from the outer rows.
   *
   * @param outer gives the same rows as a plan that may occur a second time
   */
  Decorrelation(RelNode input, Supplier<RelNode> outer) {
    this.outer = outer;
    calls = new Calls(input);
    joined = input;
  }

  /** Returns the outer rows, followed by all that has been joined to them. */
  RelNode joined() {
    return joined;
  }

  /** Joins what a subquery needs, and returns its value as an expression on {@link #joined}. */
  RexNode valueOf(Subquery subquery) {
    KeyedRows keyed = new KeyedRows(subquery);
    Optional<Aggregate> global = subquery.globalAggregate();
    if (global.isPresent()) {
      return ofGlobalAggregate(subquery, keyed, global.get());
    }
    RelNode rows = keyed.build(outer, subquery.relevantChain());
    switch (subquery.call.getKind()) {
      case EXISTS:
        return exists(subquery, keyed.group(rows, ImmutableBitSet.of(), Collections.emptyList()));
      case SCALAR_QUERY:
        return onlyValue(subquery, keyed, rows);
      default:
        return quantified(subquery, keyed, rows);
    }
  }

  /**
   * What stands above the aggregate is evaluated after the join, where a missing group can be given
   * the aggregates of nothing.
   */
  private RexNode ofGlobalAggregate(Subquery subquery, KeyedRows keyed, Aggregate aggregate) {
    List<RelNode> chain = subquery.relevantChain();
    int position = chain.indexOf(aggregate);
    List<RexNode> row = join(subquery, keyed.build(outer, chain.subList(position, chain.size())));
    for (int i = 0; i < row.size(); i++) {
      if (AggregateCalls.nameOf(aggregate.getAggCallList().get(i)).equals("count")) {
        row.set(i, calls.caseWhen(calls.isNotNull(row.get(i)), row.get(i), calls.bigint(0)));
      }
    }
    RexNode present = calls.bool(true);
    for (int i = position - 1; i >= 0; i--) {
      RelNode operator = chain.get(i);
      List<RexNode> values = evaluate(Plans.expressions(operator), row);
      if (operator instanceof Project) {
        row = values;
      } else if (operator instanceof Filter) {
        present = calls.and(present, values.get(0));
      } else if (operator instanceof Sort && !Subquery.keepsFirstRow((Sort) operator)) {
        present = calls.bool(false);
      }
    }
    return ofSingleRow(subquery.call, present, row);
  }

  private List<RexNode> evaluate(List<RexNode> expressions, List<RexNode> row) {
    return expressions.stream()
        .map(e -> Expressions.substitute(e, column -> row.get(column.getIndex())))
        .map(e -> OuterValues.on(joined, e))
        .collect(Collectors.toList());
  }

  private RexNode ofSingleRow(RexSubQuery call, RexNode present, List<RexNode> row) {
    switch (call.getKind()) {
      case EXISTS:
        return calls.caseWhen(present, calls.bool(true), calls.bool(false));
      case SCALAR_QUERY:
        return calls.caseWhen(present, row.get(0), calls.nullOf(row.get(0).getType()));
      default:
        return calls.caseWhen(present, compare(call, row.get(0)), calls.bool(false));
    }
  }

  private RexNode exists(Subquery subquery, RelNode distinctRows) {
    List<RexNode> marked = Calls.columnsOf(distinctRows);
    marked.add(0, calls.bool(true));
    return calls.isNotNull(join(subquery, Projections.of(distinctRows, marked)).get(0));
  }

  /** Fails, as Hive's own plan does, if an outer row has several rows. */
  private RexNode onlyValue(Subquery subquery, KeyedRows keyed, RelNode rows) {
    RelNode groups =
        keyed.group(
            rows,
            ImmutableBitSet.of(),
            Arrays.asList(AggregateCalls.of("max", rows, 0), AggregateCalls.countRows(rows)));
    List<RexNode> group = join(subquery, groups);
    RexNode count = calls.caseWhen(calls.isNotNull(group.get(1)), group.get(1), calls.bigint(0));
    joined = Filters.of(joined, calls.call("sq_count_check", count));
    return group.get(0);
  }

  /** IN and SOME are true on a hit; else NULL if there are rows and a NULL is compared. */
  private RexNode quantified(Subquery subquery, KeyedRows keyed, RelNode rows) {
    RexNode hit =
        subquery.call.isA(SqlKind.IN)
            ? member(subquery, keyed, rows)
            : beyondExtremum(subquery, keyed, rows);
    if (subquery.isConjunct()) {
      return hit;
    }
    List<AggregateCall> counters =
        Arrays.asList(AggregateCalls.countRows(rows), AggregateCalls.of("count", rows, 0));
    List<RexNode> counts = join(subquery, keyed.group(rows, ImmutableBitSet.of(), counters));
    RexNode unknown =
        calls.or(
            Arrays.asList(
                calls.and(calls.isNotNull(counts.get(0)), calls.isNull(operand(subquery.call))),
                calls.call(">", counts.get(0), counts.get(1))));
    RexNode miss =
        calls.caseWhen(unknown, calls.nullOf(calls.type(SqlTypeName.BOOLEAN)), calls.bool(false));
    return calls.caseWhen(hit, calls.bool(true), miss);
  }

  /** The values are made distinct in the type in which they are compared. */
  private RexNode member(Subquery subquery, KeyedRows keyed, RelNode rows) {
    List<RexNode> compared = Calls.columnsOf(rows);
    RexCall equality = (RexCall) compare(subquery.call, compared.get(0));
    compared.set(0, equality.getOperands().get(1));
    RelNode members =
        keyed.group(Projections.of(rows, compared), ImmutableBitSet.of(0), Collections.emptyList());
    RexNode member = columnsAfterJoin(members).get(0);
    join(subquery, members, calls.equal(equality.getOperands().get(0), member));
    return calls.isNotNull(RexInputRef.of(((RexInputRef) member).getIndex(), joined.getRowType()));
  }

  private RexNode beyondExtremum(Subquery subquery, KeyedRows keyed, RelNode rows) {
    String function = operator(subquery.call).startsWith(">") ? "min" : "max";
    List<AggregateCall> extremum = Collections.singletonList(AggregateCalls.of(function, rows, 0));
    return compare(
        subquery.call, join(subquery, keyed.group(rows, ImmutableBitSet.of(), extremum)).get(0));
  }

  private RexNode compare(RexSubQuery call, RexNode value) {
    return calls.call(operator(call), operand(call), value);
  }

  private static String operator(RexSubQuery call) {
    return call.isA(SqlKind.IN)
        ? "="
        : ((SqlQuantifyOperator) call.getOperator()).comparisonKind.sql;
  }

  private static RexNode operand(RexSubQuery call) {
    return call.getOperands().get(0);
  }

  /** Joins rows on their keys, and returns their other columns. */
  private List<RexNode> join(Subquery subquery, RelNode rows, RexNode... further) {
    List<RexNode> values = subquery.outerValues();
    int start = Subplans.width(joined);
    int firstKey = Subplans.width(rows) - values.size();
    List<RexNode> condition = new ArrayList<>(Arrays.asList(further));
    for (int i = 0; i < values.size(); i++) {
      RexNode value = OuterValues.on(joined, values.get(i));
      RexNode key = columnsAfterJoin(rows).get(firstKey + i);
      condition.add(
          subquery.ignoresNull(values.get(i))
              ? calls.equal(value, key)
              : calls.nullSafeEqual(value, key));
    }
    joined = Joins.of(JoinRelType.LEFT, joined, rows, calls.and(condition));
    return Calls.columnsOf(joined).subList(start, start + firstKey);
  }

  private List<RexNode> columnsAfterJoin(RelNode rows) {
    List<RexNode> columns = Calls.columnsOf(rows);
    columns.replaceAll(column -> RexUtil.shift(column, Subplans.width(joined)));
    return columns;
  }
}
