package io.propolis.api;

import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.JoinKeys;
import io.propolis.api.plan.Joins;
import io.propolis.api.plan.OwnOperator;
import io.propolis.api.plan.PlanSettings;
import io.propolis.api.plan.Subplans;
import io.propolis.api.spi.StepCounter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.util.ImmutableBitSet;

/** Prices a join as Hive would run it under the session's settings: by broadcast if it can. */
final class JoinCosts {
  /** Roughly what Hive counts for a value when it chooses the number of reducers. */
  private static final double BYTES_PER_VALUE = 16;

  private final Statistics statistics;
  private final double vertex;

  JoinCosts(Statistics statistics, double vertex) {
    this.statistics = statistics;
    this.vertex = vertex;
  }

  /** Leaves out the cost of the inputs. */
  Estimate of(Join join) {
    Estimate left = statistics.rows(join.getLeft());
    Estimate right = statistics.rows(join.getRight());
    if (!Joins.hasKey(join.getLeft(), join.getCondition())) {
      double pair = UnitCosts.PAIR + UnitCosts.ofCostlyParts(join.getCondition());
      return left.times(right)
          .map(n -> n * pair)
          .plus(left.min(right).map(n -> n * UnitCosts.Joining.HIVE.broadcast));
    }
    Method method = methodOf(join);
    Estimate rows = statistics.rows(join);
    Estimate cost =
        method
            .cost()
            .plus(method.output(rows))
            .plus(furtherTests(join, method))
            .plus(waiting(join, method));
    // Hive vectorizes no full join.
    return join.getJoinType() == JoinRelType.FULL && !isOwn(join, true)
        ? cost.plus(Costs.ofRowMode(rows))
        : cost;
  }

  private static boolean isOwn(RelNode rel, boolean shuffles) {
    return PlanSettings.of(rel).runs(shuffles ? OwnOperator.SHUFFLE_JOIN : OwnOperator.MAP_JOIN);
  }

  private static UnitCosts.Joining pricesOf(RelNode rel, boolean shuffles) {
    return isOwn(rel, shuffles) ? UnitCosts.Joining.OWN : UnitCosts.Joining.HIVE;
  }

  /** Prices the time for which the other reducers wait for the one that has the hottest key. */
  private Estimate waiting(Join join, Method method) {
    double bytes = 0;
    for (int side = 0; side < 2 && method.shuffles; side++) {
      bytes +=
          statistics.rows(Plans.input(join, side)).value()
              * columnsRead(join, side).cardinality()
              * BYTES_PER_VALUE;
    }
    PlanSettings settings = PlanSettings.of(join);
    double others = method.shuffles ? settings.reducersFor(bytes) - 1 : 0;
    double longest = 0;
    for (int side = 0; side < 2 && others > 0; side++) {
      boolean isSplit =
          isOwn(join, true)
              && settings.runs(OwnOperator.SPLITTING)
              && (side == 0 || join.getJoinType().projectsRight());
      Estimate share = isSplit ? Estimate.real(0) : hotShare(join, side, !isOwn(join, true));
      longest =
          Math.max(
              longest,
              share.isReal()
                  ? share.value() * (side == 0 ? method.left : method.right).value()
                  : 0);
    }
    return Estimate.real(others * longest);
  }

  Estimate hottestKey(Join join) {
    if (!Joins.hasKey(join.getLeft(), join.getCondition()) || !methodOf(join).shuffles) {
      return Estimate.real(0);
    }
    Estimate left = statistics.rows(join.getLeft());
    Estimate right = statistics.rows(join.getRight());
    return left.times(hotShare(join, 0, true))
        .max(right.times(hotShare(join, 1, true)))
        .per(left.plus(right));
  }

  /** Estimates the share of an input's most common key. NULL is shuffled only to be returned. */
  private Estimate hotShare(Join join, int side, boolean countsNull) {
    RelNode input = Plans.input(join, side);
    List<Integer> keys = new JoinKeys(join).of(side);
    Estimate share = statistics.mostCommonFraction(input, ImmutableBitSet.of(keys));
    for (int key : keys) {
      if (countsNull && Joins.preserves(join.getJoinType(), side)) {
        share = share.max(statistics.nullFraction(input, key));
      }
    }
    return share;
  }

  Method methodOf(Join join) {
    return method(
        join.getJoinType(),
        join.getLeft(),
        columnsRead(join, 0),
        join.getRight(),
        columnsRead(join, 1));
  }

  /** Takes inputs that have only the columns that the join needs. */
  Method methodOf(JoinRelType type, RelNode left, RelNode right) {
    return method(
        type,
        left,
        ImmutableBitSet.range(Subplans.width(left)),
        right,
        ImmutableBitSet.range(Subplans.width(right)));
  }

  /** How a join with a key is run, and what it spends on each input. */
  static final class Method {
    final boolean shuffles;
    final Estimate left;
    final Estimate right;

    /** What it spends on each row that it puts out. */
    private final double match;

    Method(boolean shuffles, Estimate left, Estimate right, double match) {
      this.match = match;
      this.shuffles = shuffles;
      this.left = left;
      this.right = right;
    }

    Estimate cost() {
      return left.plus(right);
    }

    Estimate output(Estimate rows) {
      return rows.map(n -> n * match);
    }
  }

  private Method method(
      JoinRelType type,
      RelNode left,
      ImmutableBitSet ofLeft,
      RelNode right,
      ImmutableBitSet ofRight) {
    Estimate leftRows = statistics.rows(left);
    Estimate rightRows = statistics.rows(right);
    // A semi or anti join sends each combination once, after hashing all of them.
    Estimate sent = type.projectsRight() ? rightRows : statistics.distinct(right, ofRight);
    Estimate hashing =
        rightRows.map(n -> type.projectsRight() ? 0 : n * AggregateCosts.leastHashing(right));
    UnitCosts.Joining prices = pricesOf(left, false);
    UnitCosts.Shuffle shuffle = isOwn(left, true) ? UnitCosts.Shuffle.OWN : UnitCosts.Shuffle.HIVE;
    List<Method> mapJoins = new ArrayList<>();
    if (!Joins.tracks(type, 1) && fits(right, ofRight)) {
      mapJoins.add(
          new Method(
              false,
              leftRows.map(n -> n * prices.probe),
              sent.map(n -> n * prices.broadcast).plus(hashing),
              match(prices, ofLeft, ofRight, ofRight)));
    }
    if (!Joins.tracks(type, 0) && fits(left, ofLeft)) {
      mapJoins.add(
          new Method(
              false,
              leftRows.map(n -> n * prices.broadcast),
              rightRows.map(n -> n * prices.probe),
              match(prices, ofLeft, ofRight, ofLeft)));
    }
    return mapJoins.stream()
        .min(Comparator.comparingDouble(it -> it.cost().value()))
        .orElseGet(
            () ->
                new Method(
                    true,
                    shuffle.of(leftRows, ofLeft.cardinality()).plus(Estimate.real(vertex)),
                    shuffle.of(sent, ofRight.cardinality()).plus(hashing),
                    match(pricesOf(left, true), ofLeft, ofRight, ImmutableBitSet.of())));
  }

  /** One column of the broadcast input is its key, which is not decoded. */
  private static double match(
      UnitCosts.Joining prices,
      ImmutableBitSet left,
      ImmutableBitSet right,
      ImmutableBitSet broadcast) {
    return prices.match
        + (left.cardinality() + right.cardinality()) * prices.copiedColumn
        + Math.max(0, broadcast.cardinality() - 1) * prices.unpackedColumn;
  }

  static Estimate mapJoin(RelNode anyOperator, Estimate small, Estimate large) {
    UnitCosts.Joining prices = pricesOf(anyOperator, false);
    return small.with(large, (few, many) -> few * prices.broadcast + many * prices.probe);
  }

  private boolean fits(RelNode input, ImmutableBitSet columns) {
    return statistics.broadcasts(input, columns).holds();
  }

  /** A condition beside the keys is tested on each pair that agrees on them. */
  private Estimate furtherTests(Join join, Method method) {
    int leftWidth = Subplans.width(join.getLeft());
    List<RexNode> keys = RelOptUtil.conjunctions(join.getCondition());
    if (!keys.removeIf(conjunct -> !JoinKeys.keyOf(conjunct, leftWidth).isPresent())) {
      return Estimate.real(0);
    }
    RexNode onKeys = RexUtil.composeConjunction(join.getCluster().getRexBuilder(), keys);
    Estimate pairs =
        statistics.rows(Joins.of(JoinRelType.INNER, join.getLeft(), join.getRight(), onKeys));
    // An inner join puts out every pair, and leaves the test to a filter. Our operators do that for
    // any join, where Hive's are not vectorized.
    return isInner(join) || isOwn(join, method.shuffles)
        ? method.output(pairs.minus(statistics.rows(join)).map(n -> Math.max(0, n)))
        : pairs.map(n -> n * UnitCosts.PAIR).plus(Costs.ofRowMode(statistics.rows(join.getLeft())));
  }

  /**
   * Returns the inputs of a tree of inner joins that Hive has yet to order, which a cross product
   * below a keyed join gives away. Returns nothing for any other join.
   */
  static List<RelNode> unorderedInputs(Join join) {
    List<RelNode> inputs = new ArrayList<>();
    boolean unordered = isInner(join) && !Joins.isCrossProduct(join) && collect(join, inputs);
    return unordered ? inputs : Collections.emptyList();
  }

  private static boolean collect(RelNode rel, List<RelNode> inputs) {
    StepCounter.take();
    if (!isInner(rel)) {
      inputs.add(rel);
      return false;
    }
    boolean left = collect(Plans.input(rel, 0), inputs);
    return collect(Plans.input(rel, 1), inputs) || left || Joins.isCrossProduct(rel);
  }

  private static boolean isInner(RelNode rel) {
    return rel instanceof Join && ((Join) rel).getJoinType() == JoinRelType.INNER;
  }

  /** Prices such a tree as a star around its largest input. */
  Estimate ofUnordered(Join join, List<RelNode> inputs) {
    List<Estimate> sizes = inputs.stream().map(statistics::rows).collect(Collectors.toList());
    Estimate largest = sizes.stream().reduce(Estimate.real(0), Estimate::max);
    Estimate others = sizes.stream().reduce(Estimate.real(0), Estimate::plus).minus(largest);
    UnitCosts.Joining prices = pricesOf(join, false);
    return mapJoin(join, others, largest)
        .plus(
            statistics
                .rows(join)
                .map(n -> n * (prices.match + prices.probe) * (inputs.size() - 1)));
  }

  /** Before columns are pruned, only the keys of a table are sure to be read. */
  private static ImmutableBitSet columnsRead(Join join, int side) {
    RelNode input = Plans.input(join, side);
    int width = Subplans.width(input);
    if (side == 1 && !join.getJoinType().projectsRight()) {
      int offset = Subplans.width(join.getLeft());
      return Expressions.columns(join.getCondition())
          .except(ImmutableBitSet.range(offset))
          .shift(-offset);
    }
    return isPruned(input)
        ? ImmutableBitSet.range(width)
        : ImmutableBitSet.of(new JoinKeys(join).of(side));
  }

  private static boolean isPruned(RelNode rel) {
    StepCounter.take();
    return (rel instanceof Join || rel instanceof Filter)
        ? Plans.inputs(rel).stream().allMatch(JoinCosts::isPruned)
        : !(rel instanceof TableScan);
  }
}
