package io.propolis.api;

import io.propolis.api.plan.AggregateCalls;
import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.OwnOperator;
import io.propolis.api.plan.PlanSettings;
import io.propolis.api.plan.Subplans;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.ImmutableBitSet;

/** Prices grouping: a hash table in each task, and a shuffle of what that lets through. */
final class AggregateCosts {
  /** A task's hash table holds about this many groups. The rows of any others are shuffled. */
  private static final double HASHED_GROUPS = 500_000;

  /** A hash table of this many groups has left the processor's cache, and is half as fast. */
  private static final double CACHED_GROUPS = 100_000;

  /** A struct result is copied whenever it changes, and again on both sides of the shuffle. */
  private static final double STRUCT_FIELD = 500;

  private final Statistics statistics;
  private final double vertex;

  AggregateCosts(Statistics statistics, double vertex) {
    this.statistics = statistics;
    this.vertex = vertex;
  }

  Estimate of(Aggregate aggregate) {
    RelNode input = aggregate.getInput();
    if (isOwn(input)) {
      return inBuckets(aggregate);
    }
    int distinct = AggregateCalls.distinctLists(aggregate).size();
    // Hive hashes on the arguments of DISTINCT too, and shuffles each entry once for each of them.
    ImmutableBitSet keys = AggregateCalls.keysAndDistinctArguments(aggregate);
    ImmutableBitSet extra = keys.except(aggregate.getGroupSet());
    Estimate groups = Estimate.real(0);
    for (ImmutableBitSet set : aggregate.getGroupSets()) {
      groups = groups.plus(statistics.distinct(input, set.union(extra)));
    }
    Estimate entries = statistics.rows(input).map(n -> n * aggregate.getGroupSets().size());
    int calls = aggregate.getAggCallList().size();
    Estimate hashed = sent(input, entries, groups);
    Estimate sent = hashed.map(n -> n * Math.max(1, distinct));
    boolean vectorized =
        aggregate.getAggCallList().stream().noneMatch(call -> Expressions.isNested(call.getType()));
    int fields = structFields(aggregate);
    return hashing(input, keys, calls, entries, groups)
        .plus(sent.map(n -> n * fields * STRUCT_FIELD))
        .plus(merging(hashed, keys.cardinality() + calls))
        .plus(UnitCosts.Shuffle.HIVE.of(sent.minus(hashed), keys.cardinality() + calls))
        .plus(sent.map(n -> distinct == 0 ? 0 : n * UnitCosts.ROW_MODE))
        .plus(entries.map(n -> vectorized ? 0 : n * UnitCosts.ROW_MODE));
  }

  private static boolean isOwn(RelNode rel) {
    return PlanSettings.of(rel).runs(OwnOperator.GROUPING);
  }

  private static UnitCosts.Hashing hashingOf(RelNode rel) {
    return isOwn(rel) ? UnitCosts.Hashing.OWN : UnitCosts.Hashing.HIVE;
  }

  /** Returns the least that it costs to find the group of one of an operator's rows. */
  static double leastHashing(RelNode rel) {
    return hashingOf(rel).row + hashingOf(rel).integerKey;
  }

  private static int structFields(Aggregate aggregate) {
    return aggregate.getAggCallList().stream()
        .map(call -> call.getType())
        .filter(RelDataType::isStruct)
        .mapToInt(RelDataType::getFieldCount)
        .sum();
  }

  /** Our own operators keep one table for the plain aggregates, and one for each DISTINCT list. */
  private Estimate inBuckets(Aggregate aggregate) {
    RelNode input = aggregate.getInput();
    int plain = (int) aggregate.getAggCallList().stream().filter(it -> !it.isDistinct()).count();
    // A struct runs through Hive's evaluators.
    double evaluated = structFields(aggregate) == 0 ? 0 : UnitCosts.ROW_MODE;
    Estimate cost = Estimate.real(vertex);
    for (ImmutableBitSet set : aggregate.getGroupSets()) {
      cost =
          cost.plus(inBuckets(input, set, plain))
              .plus(statistics.rows(input).map(n -> n * evaluated));
      for (List<Integer> list : AggregateCalls.distinctLists(aggregate)) {
        cost = cost.plus(inBuckets(input, set.union(ImmutableBitSet.of(list)), 0));
      }
    }
    return cost;
  }

  private Estimate inBuckets(RelNode input, ImmutableBitSet keys, int calls) {
    Estimate rows = statistics.rows(input);
    Estimate groups = statistics.distinct(input, keys);
    return hashing(input, keys, calls, rows, groups)
        .plus(UnitCosts.Shuffle.OWN.of(sent(input, rows, groups), keys.cardinality() + calls));
  }

  /** Prices removing the duplicates of some columns. */
  Estimate ofDistinct(RelNode input, ImmutableBitSet keys) {
    if (isOwn(input)) {
      return inBuckets(input, keys, 0).map(cost -> cost + vertex);
    }
    Estimate rows = statistics.rows(input);
    Estimate groups = statistics.distinct(input, keys);
    return hashing(input, keys, 0, rows, groups)
        .plus(merging(sent(input, rows, groups), keys.cardinality()));
  }

  private static Estimate hashing(
      RelNode input, ImmutableBitSet keys, int calls, Estimate entries, Estimate groups) {
    UnitCosts.Hashing prices = hashingOf(input);
    double price = calls * UnitCosts.ACCUMULATE + (keys.isEmpty() ? 0 : prices.row);
    for (int key : keys) {
      RelDataType type = Subplans.typeOf(input, key);
      price +=
          SqlTypeUtil.isIntType(type) || SqlTypeUtil.isDate(type)
              ? prices.integerKey
              : prices.otherKey;
    }
    double each = price;
    return entries.with(groups, (n, g) -> n * each * (1 + Math.min(1, g / CACHED_GROUPS)));
  }

  private static Estimate sent(RelNode input, Estimate entries, Estimate groups) {
    double hashed = PlanSettings.of(input).aggregatesMapSide ? HASHED_GROUPS : 0;
    return entries.with(groups, (n, g) -> Math.max(g, n * (1 - hashed / g)));
  }

  private Estimate merging(Estimate sent, int columns) {
    return UnitCosts.Shuffle.HIVE
        .of(sent, columns)
        .plus(sent.map(n -> vertex + n * UnitCosts.GROUP));
  }
}
