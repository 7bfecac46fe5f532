package io.propolis.cli.fuzz.generate;

import io.propolis.cli.fuzz.sql.Query;
import io.propolis.cli.fuzz.sql.Table;
import java.util.List;
import java.util.function.Function;

/**
 * A kind of query, built anew each time with random variations. Most lean toward what some rule
 * matches, and include the near misses on which that rule must decline.
 */
public enum Shape {
  ANYTHING(kit -> new GeneralShapes(kit).anything()),
  SEMI_JOIN_OVER_AGGREGATE(kit -> new SemiJoinShapes(kit).overAggregate()),
  SEMI_JOIN_OVER_WINDOW(kit -> new SemiJoinShapes(kit).overWindow()),
  SEMI_JOIN_OVER_JOIN(kit -> new SemiJoinShapes(kit).overJoin()),
  SEMI_JOIN_OVER_UNION(kit -> new SemiJoinShapes(kit).overUnion()),
  FILTERING_JOIN(kit -> new SemiJoinShapes(kit).filteringJoin()),
  AGGREGATE_OF_PADDED_SIDE(kit -> new PredicateShapes(kit).aggregateOfPaddedSide()),
  OUTER_JOIN(kit -> new PredicateShapes(kit).outerJoin()),
  FILTER_ON_PADDED_SIDE(kit -> new PredicateShapes(kit).filterOnPaddedSide()),
  DISJUNCTION_ACROSS_JOIN(kit -> new PredicateShapes(kit).disjunctionAcrossJoin()),
  INEQUALITY_CHAIN(kit -> new PredicateShapes(kit).inequalityChain()),
  HAVING_ON_EXTREMUM(kit -> new PredicateShapes(kit).havingOnExtremum()),
  CONDITIONAL_AGGREGATES(kit -> new PredicateShapes(kit).conditionalAggregates()),
  WRAPPED_COMPARISON(kit -> new PredicateShapes(kit).wrappedComparison()),
  PATTERN(kit -> new PredicateShapes(kit).pattern()),
  INNER_OVER_OUTER_JOIN(kit -> new JoinShapes(kit).innerOverOuter()),
  JOIN_GRAPH(kit -> new JoinShapes(kit).graph()),
  DISJUNCTIVE_JOIN(kit -> new JoinShapes(kit).disjunctive()),
  RANGE_JOIN(kit -> new JoinShapes(kit).range()),
  ARRAY_JOIN(kit -> new JoinShapes(kit).arrayContains()),
  DUPLICATE_BLIND_JOIN(kit -> new JoinShapes(kit).duplicateBlind()),
  EXISTS_WITH_INEQUALITY(kit -> new JoinShapes(kit).existsWithInequality()),
  UNUSED_OUTER_JOIN(kit -> new JoinShapes(kit).unusedOuter()),
  SET_OPERATION(kit -> new JoinShapes(kit).setOperation()),
  AGGREGATE_OVER_JOIN(kit -> new AggregateShapes(kit).overJoin()),
  GROUPING_SETS(kit -> new AggregateShapes(kit).groupingSets()),
  SIBLING_AGGREGATES(kit -> new AggregateShapes(kit).siblings()),
  MIXED_DISTINCT(kit -> new AggregateShapes(kit).mixedDistinct()),
  TOP_ROW(kit -> new WindowShapes(kit).topRow()),
  WHOLE_WINDOW(kit -> new WindowShapes(kit).wholePartition()),
  OUTER_JOIN_IS_NULL(kit -> new RepairShapes(kit).outerJoinIsNull()),
  LATERAL_VIEW(kit -> new RepairShapes(kit).lateralView()),
  CORRELATED_SUBQUERY(kit -> new CorrelationShapes(kit).correlatedSubquery()),
  CORRELATED_LIMIT(kit -> new CorrelationShapes(kit).correlatedLimit()),
  CORRELATED_AGGREGATE(kit -> new CorrelationShapes(kit).correlatedAggregate()),
  CORRELATED_JOIN(kit -> new CorrelationShapes(kit).correlatedJoin()),
  NESTED_SUBQUERY(kit -> new CorrelationShapes(kit).nestedSubquery()),
  EXISTS_UNDER_OR(kit -> new CorrelationShapes(kit).existsUnderOr()),
  SCALAR_LOOKUP(kit -> new CorrelationShapes(kit).scalarLookup()),
  EXISTS_AS_VALUE(kit -> new CorrelationShapes(kit).existsAsValue()),
  COUNT_OF_ANY_ROWS(kit -> new AnyRowsShapes(kit).counted()),
  ANTI_JOIN_ON_TEXT(kit -> new RepairShapes(kit).antiJoinOnText()),
  PADDED_CONSTANT(kit -> new RepairShapes(kit).paddedConstant()),
  FILTERED_SUBTOTALS(kit -> new SubtotalShapes(kit).filteredSubtotals()),
  JOINED_SUBTOTALS(kit -> new SubtotalShapes(kit).joinedSubtotals()),
  TWIN_GROUPING_KEYS(kit -> new SubtotalShapes(kit).twinGroupingKeys()),
  NULL_PARTITION(kit -> new RepairShapes(kit).nullPartition()),
  NOT_NULL_BESIDE_COMPARISON(kit -> new RepairShapes(kit).notNullBesideComparison()),
  AGGREGATE_BY_JOINED_KEY(kit -> new RepairShapes(kit).aggregateByJoinedKey()),
  PRUNED_SUBTOTALS(kit -> new SubtotalShapes(kit).prunedSubtotals()),
  WINDOW_TIES(kit -> new RepairShapes(kit).windowTies()),
  SEMI_JOIN_OVER_JOINED_WINDOW(kit -> new RepairShapes(kit).semiJoinOverWindow()),
  JOIN_TO_DISTINCT_KEYS(kit -> new RepairShapes(kit).joinToDistinctKeys()),
  CONDITIONAL_DISTINCTS(kit -> new EtlShapes(kit).conditionalDistincts()),
  DISTINCT_SUBTOTALS(kit -> new EtlShapes(kit).distinctSubtotals()),
  RETENTION(kit -> new EtlShapes(kit).retention()),
  SNAPSHOT(kit -> new EtlShapes(kit).snapshot()),
  FULL_JOIN_CHAIN(kit -> new EtlShapes(kit).fullJoinChain()),
  JOIN_TO_EXTREMUM(kit -> new EtlShapes(kit).joinToExtremum()),
  ROLLING_WINDOW(kit -> new EtlShapes(kit).rollingWindow()),
  TEXT_RANGE(kit -> new EtlShapes(kit).textRange()),
  JSON_FIELDS(kit -> new EtlShapes(kit).jsonFields()),
  REPEATED_EXPRESSION(kit -> new EtlShapes(kit).repeatedExpression()),
  WRITTEN_ARRAY(kit -> new ExpressionShapes(kit).writtenArray()),
  TUPLE_LIST(kit -> new ExpressionShapes(kit).tupleList()),
  NESTED_FIELDS(kit -> new NestedShapes(kit).carriedFields());

  @SuppressWarnings("ImmutableEnumChecker") // The builders capture nothing.
  private final Function<Kit, Query> builder;

  Shape(Function<Kit, Query> builder) {
    this.builder = builder;
  }

  /** Returns a query of this shape over the tables, with other shapes inside or around it. */
  public Query generate(Dice dice, List<Table> tables) {
    Kit kit = new Kit(dice, tables);
    Query query = build(kit);
    return kit.withoutNoise(dice.percent(12) ? kit.around(query) : query);
  }

  Query build(Kit kit) {
    return builder.apply(kit);
  }
}
