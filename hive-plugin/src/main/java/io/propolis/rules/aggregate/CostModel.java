package io.propolis.rules.aggregate;

import io.propolis.api.Estimate;
import io.propolis.api.Plans;
import io.propolis.api.Statistics;
import io.propolis.api.Verdict;
import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.JoinKeys;
import io.propolis.api.plan.Joins;
import io.propolis.api.plan.Subplans;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.hadoop.hive.ql.session.SessionState;

/**
 * Estimates what running a plan costs, so that a rule can compare two. Hive's own cost model prices
 * scans and aggregates at zero. The prices here are rough nanoseconds of vectorized execution on
 * Tez; only their ratios matter.
 */
final class CostModel {
  private static final double SCAN = 40;
  private static final double FUNCTION = 4;
  private static final double PROBE = 40;
  private static final double COPY = 8;
  private static final double BROADCAST = 600;
  private static final double SHUFFLE = 900;
  private static final double SHUFFLED_COLUMN = 80;
  private static final double WINDOW = 500;
  private static final double HASH = 30;
  private static final double INTEGER_KEY = 15;
  private static final double OTHER_KEY = 70;
  private static final double ACCUMULATE = 8;

  /** What a row costs more in an operator that Hive cannot vectorize. */
  private static final double ROW_MODE = 800;

  /** What one more vertex costs, however few its rows. */
  private static final double VERTEX = 1e8;

  /** A task's hash table holds about this many groups. The rows of any others are shuffled. */
  private static final double HASHED_GROUPS = 500_000;

  /** A hash table of this many groups has left the processor's cache, and is half as fast. */
  private static final double CACHED_GROUPS = 100_000;

  /** A rewrite must promise this much, since estimates err. */
  private static final double MOST_FRACTION = 0.85;

  private final Statistics statistics;
  private final IdentityHashMap<RelNode, Estimate> totals = new IdentityHashMap<>();

  CostModel(Statistics statistics) {
    this.statistics = statistics;
  }

  /** Returns whether tasks aggregate before the shuffle, as they do by default. */
  static boolean aggregatesMapSide() {
    return SessionState.getSessionConf().getBoolean("hive.map.aggr", true);
  }

  /** Tests that a rewrite is clearly cheaper than what it replaces. */
  Verdict saves(RelNode before, RelNode after) {
    return saves(of(before), of(after));
  }

  static Verdict saves(Estimate before, Estimate after) {
    return after.per(before).atMost(MOST_FRACTION, "it would not save enough work");
  }

  /** Returns the cost of an operator and all below it. */
  Estimate of(RelNode plan) {
    RelNode rel = Plans.unwrap(plan);
    Estimate total = totals.get(rel);
    if (total == null) {
      total =
          isScan(rel)
              ? statistics.scannedRows(rel).map(rows -> rows * (SCAN + functions(rel) * FUNCTION))
              : rel.getInputs().stream().map(this::of).reduce(own(rel), Estimate::plus);
      totals.put(rel, total);
    }
    return total;
  }

  /** A filter on a scan goes with it, since it may prune partitions. */
  private static boolean isScan(RelNode rel) {
    return (rel instanceof Filter ? Plans.input(rel, 0) : rel) instanceof TableScan;
  }

  private Estimate own(RelNode rel) {
    if (rel instanceof Join) {
      return join((Join) rel);
    }
    if (rel instanceof Aggregate) {
      return aggregate((Aggregate) rel);
    }
    if (rel instanceof Project || rel instanceof Filter) {
      Estimate rows = statistics.rows(rel.getInput(0));
      Estimate computing = rows.map(n -> n * functions(rel) * FUNCTION);
      return Subplans.isWindow(rel)
          ? computing.plus(shuffle(rows, Subplans.width(rel))).plus(rows.map(n -> n * WINDOW))
          : computing;
    }
    return Estimate.real(0);
  }

  private static int functions(RelNode rel) {
    return Plans.expressions(rel).stream().mapToInt(CostModel::functions).sum();
  }

  private static int functions(RexNode expression) {
    return expression instanceof RexCall
        ? 1 + ((RexCall) expression).getOperands().stream().mapToInt(CostModel::functions).sum()
        : 0;
  }

  private static Estimate shuffle(Estimate rows, int columns) {
    return rows.map(n -> VERTEX + n * (SHUFFLE + columns * SHUFFLED_COLUMN));
  }

  private Estimate join(Join join) {
    int width = columnsRead(join, 0).cardinality() + columnsRead(join, 1).cardinality();
    Estimate output = statistics.rows(join).map(n -> n * width * COPY);
    Estimate best =
        shuffle(statistics.rows(join.getLeft()).plus(statistics.rows(join.getRight())), width / 2);
    for (int side = 0; side < 2; side++) {
      if (canBroadcast(join, side)) {
        best =
            best.min(
                statistics
                    .rows(join.getInput(side))
                    .with(
                        statistics.rows(join.getInput(1 - side)),
                        (small, large) -> VERTEX + small * BROADCAST + large * PROBE));
      }
    }
    return best.plus(output);
  }

  private boolean canBroadcast(Join join, int side) {
    return !Joins.tracks(join.getJoinType(), side)
        && statistics.broadcasts(join.getInput(side), columnsRead(join, side)).holds();
  }

  /** Before columns are pruned, only the keys of a table are sure to be read. */
  private static ImmutableBitSet columnsRead(Join join, int side) {
    RelNode input = Plans.input(join, side);
    return isPruned(input)
        ? ImmutableBitSet.range(Subplans.width(input))
        : ImmutableBitSet.of(new JoinKeys(join).of(side));
  }

  private static boolean isPruned(RelNode rel) {
    return (rel instanceof Join || rel instanceof Filter)
        ? Plans.inputs(rel).stream().allMatch(CostModel::isPruned)
        : !(rel instanceof TableScan);
  }

  private Estimate aggregate(Aggregate aggregate) {
    RelNode input = aggregate.getInput();
    Estimate rows = statistics.rows(input);
    Set<List<Integer>> distinct = SplitMixedDistinctAggregate.distinctArguments(aggregate);
    // Hive hashes on the arguments of DISTINCT too, and shuffles each entry once for each of them.
    ImmutableBitSet keys = SplitMixedDistinctAggregate.keys(aggregate);
    ImmutableBitSet extra = keys.except(aggregate.getGroupSet());
    Estimate groups = Estimate.real(0);
    for (ImmutableBitSet set : aggregate.getGroupSets()) {
      groups = groups.plus(statistics.distinct(input, set.union(extra)));
    }
    Estimate entries = rows.map(n -> n * aggregate.getGroupSets().size());
    double perEntry = perEntry(aggregate, keys);
    Estimate hashing =
        entries.with(groups, (n, g) -> n * perEntry * (1 + Math.min(1, g / CACHED_GROUPS)));
    double hashed = aggregatesMapSide() ? HASHED_GROUPS : 0;
    Estimate sent =
        entries.with(
            groups, (n, g) -> Math.max(g, n * (1 - hashed / g)) * Math.max(1, distinct.size()));
    return hashing
        .plus(shuffle(sent, keys.cardinality() + aggregate.getAggCallList().size()))
        .plus(sent.map(n -> distinct.isEmpty() ? 0 : n * ROW_MODE))
        .plus(entries.map(n -> isVectorized(aggregate) ? 0 : n * ROW_MODE));
  }

  private static double perEntry(Aggregate aggregate, ImmutableBitSet keys) {
    double price = aggregate.getAggCallList().size() * ACCUMULATE + (keys.isEmpty() ? 0 : HASH);
    for (int key : keys) {
      RelDataType type = Subplans.typeOf(aggregate.getInput(), key);
      price += SqlTypeUtil.isIntType(type) || SqlTypeUtil.isDate(type) ? INTEGER_KEY : OTHER_KEY;
    }
    return price;
  }

  private static boolean isVectorized(Aggregate aggregate) {
    return aggregate.getAggCallList().stream()
        .noneMatch(call -> Expressions.isNested(call.getType()));
  }
}
