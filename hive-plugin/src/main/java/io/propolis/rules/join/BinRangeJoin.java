package io.propolis.rules.join;

import io.propolis.api.Costs;
import io.propolis.api.Estimate;
import io.propolis.api.Statistics;
import io.propolis.api.Verdict;
import io.propolis.api.plan.AggregateCalls;
import io.propolis.api.plan.Calls;
import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.Filters;
import io.propolis.api.plan.Projections;
import io.propolis.api.plan.Subplans;
import io.propolis.rules.common.JoinPlan;
import io.propolis.rules.common.Operators;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Gives a join on a range a key: the bin of the axis in which the value lies.
 *
 * <pre>
 * Join(a.x BETWEEN b.lo AND b.hi)        Join(bin(a.x) = n AND a.x BETWEEN b.lo AND b.hi)
 *   a                              =&gt;      a
 *   b                                      explode(bin(lo) ... bin(hi)) n
 *                                            b
 * </pre>
 *
 * <p>A greater value never has a lesser bin, so a value within a range lies in one of that range's
 * bins; and since it lies in one bin only, each pair comes once. The condition stays, so it does
 * not matter whether the bounds are open or closed. A NULL or inverted range has no bins, and no
 * partner either. Bins come from a division in floating point, which rounds but keeps the order,
 * and cannot overflow.
 *
 * <p>Text has a place on the axis if it starts like a date. A value that does not lies in one more
 * bin, which every range has, and a bound that does not reaches to the end of the axis.
 *
 * <p>The width of the bins decides only the speed. If the bounds differ by a constant, it is that
 * constant. Otherwise the query measures the mean width of the ranges, which reads them more than
 * once. Either way there are at most three bins a range on average, however wide some ranges are.
 * The new join has a key, so the rule stops.
 */
final class BinRangeJoin extends CrossProductRule {
  /** One range's bins are listed in memory. */
  private static final int MAX_BINS_PER_RANGE = 65_536;

  /** If every range covers this much of the values, the cross product wastes little. */
  private static final double MAX_COVERED = 0.5;

  /** The bin of text that is no date. No other bin of text is negative. */
  private static final int STRAYS = -1;

  private static final int PARSES_A_RANGE = 12;

  private static final int BIGINT_DIGITS = 19;

  BinRangeJoin() {
    super("Gives a join on BETWEEN or two comparisons a key, the bin of the value");
  }

  @Override
  boolean recognises(JoinPlan plan) {
    return Range.of(plan).isPresent();
  }

  private static Range range(JoinPlan plan) {
    return Range.of(plan).orElseThrow(IllegalStateException::new);
  }

  @Override
  Verdict isSafe(JoinPlan plan) {
    Range range = range(plan);
    RelNode bounds = plan.input(range.side);
    return Verdict.require(
            Stream.of(range.point, range.low, range.high).allMatch(Expressions::isMovable),
            "the value or a bound could fail on other rows")
        .and(() -> range.fixedWidth(bounds).isPresent() ? Verdict.yes() : isRepeatable(bounds));
  }

  @Override
  protected Verdict pays(JoinPlan plan, Statistics statistics) {
    Estimate covered = leastCovered(plan, statistics);
    return (range(plan).axis.hasStrays()
            ? keyedCost(plan, new Costs(statistics), statistics).known()
            : Verdict.yes())
        .and(() -> super.pays(plan, statistics))
        .and(
            () -> !covered.isReal() || covered.value() < MAX_COVERED,
            "every range covers most of the values");
  }

  /**
   * Text must be parsed: each value once, and each bound in every filter and scan of the ranges.
   */
  @Override
  Estimate keyedCost(JoinPlan plan, Costs costs, Statistics statistics) {
    Range range = range(plan);
    Estimate keyed = super.keyedCost(plan, costs, statistics);
    if (!range.axis.hasStrays()) {
      return keyed;
    }
    Estimate ranges = statistics.rows(plan.input(range.side));
    Estimate parses =
        statistics.rows(plan.input(1 - range.side)).plus(ranges.map(n -> n * PARSES_A_RANGE));
    double price = Costs.of(range.axis.position(range.point, plan.left));
    return keyed.plus(parses.map(n -> n * price)).plus(Costs.ofRowMode(ranges));
  }

  /** Estimates the part of the values' span that even the narrowest range covers. */
  private static Estimate leastCovered(JoinPlan plan, Statistics statistics) {
    Range range = range(plan);
    RelNode points = Projections.of(plan.input(1 - range.side), Arrays.asList(range.point));
    RelNode bounds = Projections.of(plan.input(range.side), Arrays.asList(range.low, range.high));
    if (Stream.of(range.low, range.high)
        .anyMatch(
            it ->
                SqlTypeUtil.isDatetime(it.getType())
                    && !plan.calls.hasType(it, range.point.getType()))) {
      return Estimate.guess(0);
    }
    Estimate first = statistics.min(points, 0);
    Estimate last = statistics.max(points, 0);
    Estimate from = statistics.max(bounds, 0).with(first, Math::max);
    Estimate to = statistics.min(bounds, 1).min(last);
    return to.with(from, (a, b) -> a - b).with(last.with(first, (a, b) -> a - b), (a, b) -> a / b);
  }

  @Override
  boolean isDirect(JoinPlan plan) {
    return !plan.tracks(range(plan).side);
  }

  @Override
  RelNode direct(JoinPlan original) {
    JoinPlan plan = original.filtered();
    Range range = range(plan);
    RelNode points = plan.input(1 - range.side);
    RelNode ranges = positioned(plan.input(range.side), range);
    UnaryOperator<RelNode> withWidth = binWidth(ranges, range.fixedWidth(plan.input(range.side)));

    RelNode sized = withWidth.apply(points);
    RexNode bin = bin(range.axis.position(range.point, sized), sized);
    boolean strays = range.axis.hasStrays();
    RelNode binnedPoints =
        Projections.appending(
            sized, strays ? plan.calls.call("coalesce", bin, plan.calls.bigint(STRAYS)) : bin);
    RelNode binnedRanges =
        bins(withWidth.apply(ranges), Subplans.width(plan.input(range.side)), strays);
    JoinPlan join = plan.with(1 - range.side, binnedPoints).with(range.side, binnedRanges);
    return plan.narrow(
        join.andEqual(Operators.lastColumn(join.left), Operators.lastColumn(join.right), false));
  }

  /** Adds the positions of the bounds, and drops the ranges that hold nothing. */
  private static RelNode positioned(RelNode bounds, Range range) {
    RelNode rel =
        Projections.appending(
            bounds,
            range.axis.bound(range.low, false, bounds),
            range.axis.bound(range.high, true, bounds));
    RexNode low = Operators.column(rel, Subplans.width(bounds));
    return Filters.of(rel, new Calls(rel).call("<=", low, Operators.lastColumn(rel)));
  }

  /** Returns what adds the width of a bin to a plan, as its last column. */
  private static UnaryOperator<RelNode> binWidth(RelNode ranges, OptionalDouble fixed) {
    if (fixed.isPresent()) {
      RexNode width = new Calls(ranges).bigint((long) (fixed.getAsDouble() + 1));
      return rel -> Projections.appending(rel, width);
    }
    RelNode measured = measuredWidth(ranges);
    return rel -> JoinPlan.of(JoinRelType.INNER, rel, measured).build();
  }

  /** Computes one row with the width, in exact numbers so that both sides get the very same. */
  private static RelNode measuredWidth(RelNode ranges) {
    Calls calls = new Calls(ranges);
    RelDataType exact =
        ranges.getCluster().getTypeFactory().createSqlType(SqlTypeName.DECIMAL, BIGINT_DIGITS, 0);
    RexNode low = calls.cast(Operators.column(ranges, Subplans.width(ranges) - 2), exact);
    RexNode high = calls.cast(Operators.lastColumn(ranges), exact);
    RelNode widths = Projections.of(ranges, Arrays.asList(calls.call("-", high, low)));
    RelNode totals =
        AggregateCalls.group(
            widths,
            ImmutableBitSet.of(),
            Arrays.asList(
                AggregateCalls.of("sum", widths, 0),
                AggregateCalls.countRows(widths),
                AggregateCalls.of("max", widths, 0)));
    RexNode mean = calls.call("/", Operators.column(totals, 0), Operators.column(totals, 1));
    RexNode least = calls.call("/", Operators.column(totals, 2), calls.literal(MAX_BINS_PER_RANGE));
    RexNode width = calls.call("+", calls.call("greatest", mean, least), calls.literal(1));
    RexNode bounded = calls.call("least", width, calls.bigint(Long.MAX_VALUE));
    return Projections.of(
        totals, Arrays.asList(calls.cast(bounded, calls.type(SqlTypeName.BIGINT))));
  }

  /** Returns the bin of a position, in a plan whose last column is the width. */
  private static RexNode bin(RexNode position, RelNode sized) {
    Calls calls = new Calls(sized);
    RelDataType real = calls.type(SqlTypeName.DOUBLE);
    return calls.call(
        "floor",
        calls.call("/", calls.cast(position, real), calls.cast(Operators.lastColumn(sized), real)));
  }

  /** Repeats each range for each of its bins, which comes after the range's own columns. */
  private static RelNode bins(RelNode sized, int own, boolean strays) {
    Calls calls = new Calls(sized);
    List<RexNode> columns = Operators.columns(sized, 0, own);
    columns.add(bin(Operators.column(sized, own), sized));
    columns.add(bin(Operators.column(sized, own + 1), sized));
    RelNode ends = Projections.of(sized, columns);
    RexNode first = Operators.column(ends, own);
    RexNode span = calls.call("-", Operators.lastColumn(ends), first);
    RexNode gaps =
        calls.cast(
            strays ? calls.call("+", span, calls.bigint(1)) : span,
            calls.type(SqlTypeName.INTEGER));
    // Hive has no sequence(), but n spaces split into n + 1 strings.
    RelNode exploded =
        Operators.explode(
            ends, "posexplode", calls.call("split", calls.call("space", gaps), calls.string(" ")));
    RexNode index = Operators.column(exploded, Subplans.width(exploded) - 2);
    List<RexNode> result = Operators.columns(exploded, 0, own);
    RexNode bin = calls.call("+", first, index);
    result.add(
        strays
            ? calls.caseWhen(
                calls.call(">", bin, Operators.lastColumn(ends)), calls.bigint(STRAYS), bin)
            : bin);
    return Projections.of(exploded, result);
  }
}
