package io.propolis.api;

import io.propolis.api.plan.AggregateCalls;
import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.PlanSettings;
import io.propolis.api.plan.Subplans;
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
    boolean isOwn = PlanSettings.of(input).hasOwnOperators;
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
    int fields =
        aggregate.getAggCallList().stream()
            .map(call -> call.getType())
            .filter(RelDataType::isStruct)
            .mapToInt(RelDataType::getFieldCount)
            .sum();
    int columns = keys.cardinality() + calls;
    // Our own operators keep a table for each list of DISTINCT arguments, and need no row mode.
    return hashing(
            input,
            keys,
            calls,
            isOwn ? entries.map(n -> n * Math.max(1, distinct)) : entries,
            groups)
        .plus(sent.map(n -> n * fields * STRUCT_FIELD))
        .plus(merging(input, isOwn ? sent : hashed, columns))
        .plus(UnitCosts.shuffle(isOwn ? Estimate.real(0) : sent.minus(hashed), columns))
        .plus(sent.map(n -> distinct == 0 || isOwn ? 0 : n * UnitCosts.ROW_MODE))
        .plus(entries.map(n -> vectorized || (isOwn && fields == 0) ? 0 : n * UnitCosts.ROW_MODE));
  }

  /** Prices removing the duplicates of some columns. */
  Estimate ofDistinct(RelNode input, ImmutableBitSet keys) {
    Estimate rows = statistics.rows(input);
    Estimate groups = statistics.distinct(input, keys);
    return hashing(input, keys, 0, rows, groups)
        .plus(merging(input, sent(input, rows, groups), keys.cardinality()));
  }

  private static Estimate hashing(
      RelNode input, ImmutableBitSet keys, int calls, Estimate entries, Estimate groups) {
    boolean isOwn = PlanSettings.of(input).hasOwnOperators;
    double price = calls * UnitCosts.ACCUMULATE;
    price += keys.isEmpty() ? 0 : isOwn ? UnitCosts.OWN_HASH : UnitCosts.HASH;
    for (int key : keys) {
      RelDataType type = Subplans.typeOf(input, key);
      if (SqlTypeUtil.isIntType(type) || SqlTypeUtil.isDate(type)) {
        price += isOwn ? UnitCosts.OWN_INTEGER_KEY : UnitCosts.INTEGER_KEY;
      } else {
        price += isOwn ? UnitCosts.OWN_OTHER_KEY : UnitCosts.OTHER_KEY;
      }
    }
    double each = price;
    return entries.with(groups, (n, g) -> n * each * (1 + Math.min(1, g / CACHED_GROUPS)));
  }

  private static Estimate sent(RelNode input, Estimate entries, Estimate groups) {
    double hashed = PlanSettings.of(input).aggregatesMapSide ? HASHED_GROUPS : 0;
    return entries.with(groups, (n, g) -> Math.max(g, n * (1 - hashed / g)));
  }

  private Estimate merging(RelNode input, Estimate sent, int columns) {
    if (PlanSettings.of(input).hasOwnOperators) {
      return sent.map(
          n -> vertex + n * (UnitCosts.OWN_SHUFFLE + columns * UnitCosts.OWN_SHUFFLED_COLUMN));
    }
    return UnitCosts.shuffle(sent, columns).plus(sent.map(n -> vertex + n * UnitCosts.GROUP));
  }
}
