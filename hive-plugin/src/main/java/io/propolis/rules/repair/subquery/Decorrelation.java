package io.propolis.rules.repair.subquery;

import io.propolis.api.Hazards;
import io.propolis.api.Plans;
import io.propolis.api.plan.AggregateCalls;
import io.propolis.api.plan.Calls;
import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.Filters;
import io.propolis.api.plan.Joins;
import io.propolis.api.plan.Projections;
import io.propolis.api.plan.Subplans;
import io.propolis.rules.common.StringOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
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
 * {@link Strategy} says when another way is taken.
 */
final class Decorrelation {
  private final Function<Subquery, RelNode> outer;
  private final Calls calls;
  private RelNode joined;

  /**
   * Starts from the outer rows.
   *
   * @param outer gives the values that a subquery reads of them, from a plan that may occur again
   */
  Decorrelation(RelNode input, Function<Subquery, RelNode> outer) {
    this.outer = outer;
    calls = new Calls(input);
    joined = input;
  }

  /** Returns the outer rows, followed by all that has been joined to them. */
  RelNode joined() {
    return joined;
  }

  /** Joins what a subquery needs, and returns its value as an expression on {@link #joined}. */
  RexNode valueOf(Subquery subquery, Strategy strategy) {
    RexSubQuery call = withStableOperand(subquery.call);
    Optional<Aggregate> global = subquery.globalAggregate();
    if (global.isPresent()) {
      return ofGlobalAggregate(subquery, call, strategy, global.get());
    }
    switch (strategy) {
      case EXTREMES:
        return byExtremes(subquery, call, Inequality.of(subquery).orElseThrow(AssertionError::new));
      case PAIRS:
        return byPairs(call, pairs(subquery, call, subquery.relevantChain()));
      default:
        return byKeys(subquery, call);
    }
  }

  /**
   * The left side of IN or SOME is read more than once, and in a join. So {@code rand()} or a
   * subquery becomes a column.
   */
  private RexSubQuery withStableOperand(RexSubQuery call) {
    if (call.getOperands().stream()
        .allMatch(it -> Hazards.isDeterministic(it) && !Subquery.holdsSubquery(it))) {
      return call;
    }
    joined = Projections.appending(joined, operand(call));
    return call.clone(call.getType(), lastColumns(1));
  }

  private List<RexNode> lastColumns(int count) {
    return Calls.columnsOf(joined).subList(Subplans.width(joined) - count, Subplans.width(joined));
  }

  private RexNode byKeys(Subquery subquery, RexSubQuery call) {
    KeyedRows keyed = new KeyedRows(subquery);
    RelNode rows = keyed.build(() -> outer.apply(subquery), subquery.relevantChain());
    switch (call.getKind()) {
      case EXISTS:
        RelNode keys = keyed.group(rows, ImmutableBitSet.of(), Collections.emptyList());
        return calls.isNotNull(join(subquery, marked(keys)).get(0));
      case SCALAR_QUERY:
        return onlyValue(join(subquery, keyed.anyAndCount(rows)));
      default:
        return quantified(subquery, call, keyed, rows);
    }
  }

  private RexNode byExtremes(Subquery subquery, RexSubQuery call, Inequality inequality) {
    KeyedRows keyed = new KeyedRows(inequality.rest);
    RelNode rows = keyed.build(() -> outer.apply(inequality.rest), Collections.emptyList());
    Optional<RexCall> equality = subquery.member().map(member -> (RexCall) compare(call, member));
    List<RexNode> values = new ArrayList<>();
    equality.ifPresent(test -> values.add(test.getOperands().get(1)));
    int members = values.size();
    values.add(StringOrder.byBytes(inequality.own, rows));
    values.addAll(keyed.keys(rows));
    RelNode compared = Projections.of(rows, values);
    List<AggregateCall> extremes = new ArrayList<>();
    inequality.extremes().forEach(name -> extremes.add(AggregateCalls.of(name, compared, members)));
    RelNode groups = marked(keyed.group(compared, ImmutableBitSet.range(members), extremes));
    List<RexNode> columns = columnsAfterJoin(groups);
    List<RexNode> hits = columns.subList(1 + members, 1 + members + extremes.size());
    hits.replaceAll(extreme -> OuterValues.on(joined, inequality.with(extreme)));
    RexNode isMember =
        equality
            .map(test -> calls.equal(test.getOperands().get(0), columns.get(1)))
            .orElse(calls.bool(true));
    return calls.isNotNull(join(inequality.rest, groups, isMember, calls.or(hits)).get(0));
  }

  private PairedRows pairs(Subquery subquery, RexSubQuery call, List<RelNode> operators) {
    return new PairedRows(subquery, joined, operators, () -> operand(call));
  }

  private RexNode byPairs(RexSubQuery call, PairedRows pairs) {
    RexNode found = pairs.flag();
    if (call.isA(SqlKind.SCALAR_QUERY)) {
      RexNode value = calls.onlyIf(found, pairs.columns().get(0));
      return onlyValue(pick(pairs, found, Arrays.asList(value, pairs.count())));
    }
    RexNode value = call.isA(SqlKind.EXISTS) ? found : ofSingleRow(call, found, pairs.columns());
    return pick(pairs, value, Collections.singletonList(value)).get(0);
  }

  /** Returns values of a row for which a test is true; failing that, NULL; failing that, false. */
  private List<RexNode> pick(PairedRows pairs, RexNode test, List<RexNode> values) {
    RexNode rank =
        calls.caseWhen(
            test,
            calls.literal(0),
            calls.caseWhen(calls.isNull(test), calls.literal(1), calls.literal(2)));
    joined = pairs.onePerOuterRow(rank, values);
    return lastColumns(values.size());
  }

  /**
   * Returns an aggregate's results, which are those of no rows for an outer row without a group.
   */
  private List<RexNode> results(
      Subquery subquery, RexSubQuery call, Strategy strategy, List<RelNode> operators) {
    Aggregate aggregate = (Aggregate) operators.get(0);
    boolean needsMark =
        strategy == Strategy.PAIRS
            || !aggregate.getAggCallList().stream()
                .allMatch(function -> AggregateCalls.isStandard(function.getAggregation()));
    List<RexNode> row;
    if (strategy == Strategy.PAIRS) {
      PairedRows pairs = pairs(subquery, call, operators);
      List<RexNode> values = pairs.columns();
      values.add(0, calls.onlyIf(pairs.flag(), calls.bool(true)));
      row = pick(pairs, pairs.flag(), values);
    } else {
      RelNode groups = new KeyedRows(subquery).build(() -> outer.apply(subquery), operators);
      row = join(subquery, needsMark ? marked(groups) : groups);
    }
    List<RexNode> results = new ArrayList<>(row.subList(needsMark ? 1 : 0, row.size()));
    List<RexNode> empty =
        new EmptyAggregates(aggregate).values(results).orElseThrow(AssertionError::new);
    for (int i = 0; i < results.size(); i++) {
      if (strategy == Strategy.PAIRS || !RexUtil.isNull(empty.get(i))) {
        RexNode found = calls.isNotNull(needsMark ? row.get(0) : results.get(i));
        results.set(i, calls.caseWhen(found, results.get(i), empty.get(i)));
      }
    }
    return results;
  }

  /**
   * What stands above the aggregate is evaluated after the join, where a missing group can be given
   * the aggregates of nothing.
   */
  private RexNode ofGlobalAggregate(
      Subquery subquery, RexSubQuery call, Strategy strategy, Aggregate aggregate) {
    List<RelNode> chain = subquery.relevantChain();
    int position = chain.indexOf(aggregate);
    List<RexNode> row = results(subquery, call, strategy, subquery.chainBeforeJoin());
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
    return ofSingleRow(call, present, row);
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

  /** Puts a column in front that is NULL only where a left join finds no row. */
  private RelNode marked(RelNode rows) {
    List<RexNode> marked = Calls.columnsOf(rows);
    marked.add(0, calls.bool(true));
    return Projections.of(rows, marked);
  }

  /**
   * Takes a value and a count of rows, and fails, as Hive's own plan does, if there are several.
   */
  private RexNode onlyValue(List<RexNode> group) {
    RexNode count = calls.caseWhen(calls.isNotNull(group.get(1)), group.get(1), calls.bigint(0));
    joined = Filters.of(joined, calls.call("sq_count_check", count));
    return group.get(0);
  }

  /** IN and SOME are true on a hit; else NULL if there are rows and a NULL is compared. */
  private RexNode quantified(Subquery subquery, RexSubQuery call, KeyedRows keyed, RelNode rows) {
    RexNode hit =
        call.isA(SqlKind.IN)
            ? member(subquery, call, keyed, rows)
            : beyondExtremum(subquery, call, keyed, rows);
    if (subquery.isConjunct()) {
      return hit;
    }
    List<AggregateCall> counters =
        Arrays.asList(AggregateCalls.countRows(rows), AggregateCalls.of("count", rows, 0));
    List<RexNode> counts = join(subquery, keyed.group(rows, ImmutableBitSet.of(), counters));
    RexNode unknown =
        calls.or(
            Arrays.asList(
                calls.and(calls.isNotNull(counts.get(0)), calls.isNull(operand(call))),
                calls.call(">", counts.get(0), counts.get(1))));
    RexNode miss =
        calls.caseWhen(unknown, calls.nullOf(calls.type(SqlTypeName.BOOLEAN)), calls.bool(false));
    return calls.caseWhen(hit, calls.bool(true), miss);
  }

  /** The values are made distinct in the type in which they are compared. */
  private RexNode member(Subquery subquery, RexSubQuery call, KeyedRows keyed, RelNode rows) {
    List<RexNode> compared = Calls.columnsOf(rows);
    RexCall equality = (RexCall) compare(call, compared.get(0));
    compared.set(0, equality.getOperands().get(1));
    RelNode members =
        keyed.group(Projections.of(rows, compared), ImmutableBitSet.of(0), Collections.emptyList());
    RexNode member = columnsAfterJoin(members).get(0);
    join(subquery, members, calls.equal(equality.getOperands().get(0), member));
    return calls.isNotNull(RexInputRef.of(((RexInputRef) member).getIndex(), joined.getRowType()));
  }

  private RexNode beyondExtremum(
      Subquery subquery, RexSubQuery call, KeyedRows keyed, RelNode rows) {
    String function = operator(call).startsWith(">") ? "min" : "max";
    // The extremum is taken in the type in which the values are compared.
    List<RexNode> values = Calls.columnsOf(rows);
    RexCall comparison = (RexCall) compare(call, values.get(0));
    values.set(0, StringOrder.byBytes(comparison.getOperands().get(1), rows));
    RelNode compared = Projections.of(rows, values);
    List<AggregateCall> extremum =
        Collections.singletonList(AggregateCalls.of(function, compared, 0));
    return compare(
        call, join(subquery, keyed.group(compared, ImmutableBitSet.of(), extremum)).get(0));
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
