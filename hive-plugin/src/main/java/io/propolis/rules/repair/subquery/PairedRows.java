package io.propolis.rules.repair.subquery;

import io.propolis.api.Hazards;
import io.propolis.api.Plans;
import io.propolis.api.plan.AggregateCalls;
import io.propolis.api.plan.Calls;
import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.Filters;
import io.propolis.api.plan.Inlining;
import io.propolis.api.plan.Joins;
import io.propolis.api.plan.Projections;
import io.propolis.api.plan.Subplans;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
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
import org.apache.calcite.rex.RexFieldCollation;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.hadoop.hive.ql.optimizer.calcite.functions.CanAggregateDistinct;

/**
 * A correlated subquery's rows beside each outer row, for which the outer rows are read only once.
 *
 * <p>The outer rows are numbered and left-joined with FROM. No row is dropped after that: a flag
 * says whether it is still one of the subquery's, and windows over the rows of one number take the
 * place of LIMIT and, where they can, of GROUP BY. In the end one row of each number is kept. The
 * outer columns are only carried, so they may be of any type.
 */
final class PairedRows {
  /** A row's number is counted within a bucket, so that several tasks can count. */
  private static final int ID_COLUMNS = 2;

  private static final int LARGEST_CONSTANT = 100;

  private final Subquery subquery;
  private final Calls calls;
  private final int outerWidth;

  /** The outer columns, their number, the flag, and the subquery's columns. */
  private RelNode rows;

  /** The subquery's columns. Constants stand for themselves, since some functions need that. */
  private List<RexNode> own;

  /** Whether an outer row may have rows with the flag beside rows without it. */
  private boolean mixed;

  /**
   * Builds the rows of FROM and WHERE, and then of some operators of the chain.
   *
   * @param outer starts with the columns of the outer query
   * @param operators the end of the chain, the topmost first
   * @param operand gives the left side of IN, on the outer columns
   */
  PairedRows(Subquery subquery, RelNode outer, List<RelNode> operators, Supplier<RexNode> operand) {
    this.subquery = subquery;
    calls = new Calls(outer);
    outerWidth = Subplans.width(outer);
    RelNode left = numbered(outer);
    List<RexNode> correlated = new ArrayList<>(subquery.where);
    correlated.removeIf(conjunct -> !OuterValues.occurIn(conjunct));
    List<RexNode> local = new ArrayList<>(subquery.where);
    local.removeAll(correlated);
    List<RexNode> marked = Calls.columnsOf(subquery.from);
    boolean guards = correlated.stream().anyMatch(PairedRows::needsPartner);
    marked.add(0, guards ? calls.opaqueTrue() : calls.bool(true));
    RelNode right = Projections.of(Filters.of(subquery.from, local), marked);

    RexNode mark = new RexInputRef(flagColumn(), marked.get(0).getType());
    correlated.replaceAll(
        conjunct -> {
          RexNode test = OuterValues.on(left, RexUtil.shift(conjunct, flagColumn() + 1));
          return needsPartner(conjunct) ? calls.onlyIf(mark, test) : test;
        });
    subquery
        .member()
        .ifPresent(
            member ->
                correlated.add(
                    calls.call("=", operand.get(), RexUtil.shift(member, flagColumn() + 1))));
    rows = Joins.of(JoinRelType.LEFT, left, right, calls.and(correlated));
    own = Calls.columnsOf(rows).subList(flagColumn() + 1, Subplans.width(rows));
    project(calls.isNotNull(flag()), own);
    for (int i = operators.size() - 1; i >= 0; i--) {
      apply(operators.get(i));
      mixed |= !(operators.get(i) instanceof Project);
    }
  }

  /** An outer join may test its condition on a padded row too, where it must not fail. */
  private static boolean needsPartner(RexNode conjunct) {
    boolean isKey =
        conjunct.isA(Expressions.EQUALITIES)
            && ((RexCall) conjunct).getOperands().stream().filter(OuterValues::isOne).count() == 1
            && OuterValues.in(conjunct).size() == 1;
    return !isKey && Hazards.canThrow(conjunct);
  }

  /** Returns whether every aggregate of a subquery has a window that can stand in for it. */
  static boolean needsOnlyWindows(Subquery subquery) {
    return subquery.relevantChain().stream()
            .allMatch(rel -> !(rel instanceof Aggregate) || hasWindowForm((Aggregate) rel))
        && !subquery.hasTotal();
  }

  /** Returns whether all that a subquery does can be done beside the outer rows. */
  static boolean canCompute(Subquery subquery) {
    return !OuterValues.occurIn(subquery.from)
        && subquery.where.stream()
            .noneMatch(
                conjunct -> OuterValues.occurIn(conjunct) && Subquery.holdsSubquery(conjunct))
        && subquery.relevantChain().stream().allMatch(PairedRows::canCompute);
  }

  private static boolean canCompute(RelNode operator) {
    return (Subplans.isRowWise(operator)
            || operator instanceof Aggregate
            || operator instanceof Sort)
        && Plans.expressions(operator).stream()
            .allMatch(value -> Hazards.isDeterministic(value) && !Subquery.holdsSubquery(value));
  }

  private static boolean hasWindowForm(Aggregate aggregate) {
    return Aggregate.isSimple(aggregate)
        && aggregate.getAggCallList().stream().allMatch(PairedRows::hasWindowForm)
        && aggregate.getGroupSet().asList().stream()
            .noneMatch(key -> Expressions.isNested(Subplans.typeOf(aggregate.getInput(), key)));
  }

  private static boolean hasWindowForm(AggregateCall call) {
    return !AggregateCalls.isOrdered(call)
        && (!call.isDistinct()
            || AggregateCalls.isExtremum(call)
            || (call.getAggregation() instanceof CanAggregateDistinct
                && AggregateCalls.nameOf(call).matches("count|sum|avg")
                && call.getArgList().size() == 1));
  }

  private RelNode numbered(RelNode outer) {
    ImmutableBitSet read =
        Expressions.columns(
            subquery.outerValues().stream()
                .map(value -> OuterValues.on(outer, value))
                .collect(Collectors.toList()));
    List<RexNode> hashed = Calls.columnsOf(outer);
    hashed.removeIf(column -> !read.intersects(Expressions.columns(column)));
    // Hive may compute a column once for the window and once more for the bucket.
    boolean stable =
        Plans.nodes(outer).stream()
            .filter(Project.class::isInstance)
            .flatMap(rel -> Plans.expressions(rel).stream())
            .allMatch(Hazards::isDeterministic);
    RexNode bucket = stable && !hashed.isEmpty() ? calls.call("hash", hashed) : calls.literal(0);
    return Projections.appending(
        outer,
        bucket,
        Numbering.rowNumber(outer, Collections.singletonList(bucket), Collections.emptyList()));
  }

  private int flagColumn() {
    return outerWidth + ID_COLUMNS;
  }

  /** Returns whether a row is one of the subquery's. It is never NULL. */
  RexNode flag() {
    return RexInputRef.of(flagColumn(), rows.getRowType());
  }

  /** Returns the subquery's columns, which mean something only where {@link #flag} is true. */
  List<RexNode> columns() {
    return new ArrayList<>(own);
  }

  /** Returns how many rows the subquery has for a row's outer row. */
  RexNode count() {
    AggregateCall count = AggregateCalls.of("count", rows, flagColumn());
    return calls.over(
        count.getAggregation(),
        count.getType(),
        Collections.singletonList(calls.onlyIf(flag(), calls.literal(1))),
        id(),
        Collections.emptyList());
  }

  /**
   * Keeps one row for each outer row, and returns its outer columns followed by some values.
   *
   * @param rank is least for the row to keep
   */
  RelNode onePerOuterRow(RexNode rank, List<RexNode> values) {
    List<RexNode> output = new ArrayList<>(Calls.columnsOf(rows).subList(0, outerWidth));
    output.addAll(values);
    int width = output.size();
    output.add(
        Numbering.rowNumber(
            rows,
            id(),
            Collections.singletonList(
                new RexFieldCollation(rank, EnumSet.of(SqlKind.NULLS_LAST)))));
    RelNode ranked = Projections.of(rows, output);
    List<RexNode> columns = Calls.columnsOf(ranked);
    return Projections.of(
        Filters.of(ranked, calls.equal(columns.get(width), calls.literal(1))),
        columns.subList(0, width));
  }

  private List<RexNode> id() {
    return new ArrayList<>(Calls.columnsOf(rows).subList(outerWidth, flagColumn()));
  }

  private void apply(RelNode operator) {
    if (operator instanceof Aggregate
        && hasWindowForm((Aggregate) operator)
        && !subquery.isTotal(operator)) {
      group((Aggregate) operator);
    } else if (operator instanceof Aggregate) {
      collapse((Aggregate) operator);
    } else if (operator instanceof Sort) {
      limit((Sort) operator);
    } else {
      List<RexNode> values = new ArrayList<>(Plans.expressions(operator));
      values.replaceAll(this::onFlaggedRows);
      if (operator instanceof Filter) {
        keep(values.get(0));
      } else {
        project(flag(), values);
      }
    }
  }

  private RexNode onFlaggedRows(RexNode expression) {
    RexNode value =
        OuterValues.on(
            rows, Expressions.substitute(expression, column -> own.get(column.getIndex())));
    return Hazards.canThrow(value) && !Expressions.columns(value).isEmpty()
        ? calls.onlyIf(flag(), value)
        : value;
  }

  private void keep(RexNode condition) {
    project(calls.caseWhen(calls.and(flag(), condition), calls.bool(true), calls.bool(false)), own);
  }

  /** The first row of a group stands for it. */
  private void group(Aggregate aggregate) {
    List<RexNode> values = new ArrayList<>();
    aggregate.getGroupSet().forEach(key -> values.add(own.get(key)));
    List<RexNode> partition = id();
    partition.add(flag());
    values.stream().filter(RexInputRef.class::isInstance).forEach(partition::add);
    for (AggregateCall call : aggregate.getAggCallList()) {
      List<RexNode> arguments =
          call.getArgList().stream().map(own::get).collect(Collectors.toList());
      values.add(
          calls.over(
              call.getAggregation(),
              call.getType(),
              arguments,
              partition,
              Collections.emptyList()));
    }
    // Several aggregates fail in a vectorized window.
    RexNode one = Numbering.oneInRowMode(rows, partition, Collections.emptyList());
    RexNode first = calls.equal(Numbering.rowNumber(rows, partition, Collections.emptyList()), one);
    project(calls.and(flag(), first), values);
  }

  /** Where no window can stand in, GROUP BY keeps one row a group, and functions carry the rest. */
  private void collapse(Aggregate aggregate) {
    List<RexNode> keys = id();
    keys.add(flag());
    KeyedAggregate keyed = new KeyedAggregate(aggregate);
    List<AggregateCall> carriers = new ArrayList<>();
    for (int column = 0; column < outerWidth; column++) {
      carriers.add(Carriers.of(rows, column));
    }
    RelNode groups = keyed.over(rows, keys, own, carriers);
    List<RexNode> columns = Calls.columnsOf(groups);
    int firstCarrier = columns.size() - outerWidth;
    List<RexNode> output = new ArrayList<>();
    for (int column = 0; column < outerWidth; column++) {
      output.add(Carriers.value(rows, column, columns.get(firstCarrier + column)));
    }
    output.addAll(columns.subList(0, firstCarrier));
    rows = Projections.of(groups, output);
    own = Calls.columnsOf(rows).subList(flagColumn() + 1, output.size());
    if (subquery.isTotal(aggregate)) {
      // An outer row without a partner has one row in each set, of which the total counts.
      RexNode isLone = mixed ? calls.equal(count(), calls.bigint(0)) : calls.bool(true);
      project(
          calls.or(Arrays.asList(flag(), calls.and(keyed.isTotal(own), isLone))),
          keyed.orEmpty(flag(), own));
    }
  }

  private void limit(Sort sort) {
    if (!Numbering.isLimit(sort)) {
      return;
    }
    List<RexNode> partition = id();
    partition.add(flag());
    List<RexNode> values = columns();
    values.add(Numbering.rowNumber(rows, partition, Numbering.order(sort, own)));
    project(flag(), values);
    keep(Numbering.keeps(sort, own.remove(own.size() - 1)));
  }

  private void project(RexNode flag, List<RexNode> values) {
    List<RexNode> output = new ArrayList<>(Calls.columnsOf(rows).subList(0, flagColumn()));
    output.add(flag);
    output.addAll(values);
    rows = Projections.of(rows, output);
    List<RexNode> columns = Calls.columnsOf(rows).subList(flagColumn() + 1, output.size());
    for (int i = 0; i < values.size(); i++) {
      if (Expressions.columns(values.get(i)).isEmpty()
          && !RexOver.containsOver(values.get(i))
          && Inlining.size(values.get(i)) <= LARGEST_CONSTANT) {
        columns.set(i, values.get(i));
      }
    }
    own = columns;
  }
}
