package io.propolis.rules.repair.grouping;

import static net.bytebuddy.matcher.ElementMatchers.named;
import static net.bytebuddy.matcher.ElementMatchers.takesArgument;

import io.propolis.api.plan.AggregateCalls;
import io.propolis.api.plan.Subplans;
import io.propolis.weave.JoinPoint;
import io.propolis.weave.WovenRepair;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import net.bytebuddy.asm.Advice;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.hadoop.hive.ql.optimizer.calcite.rules.HiveRelFieldTrimmer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the subtotals of grouping sets of which no aggregate function is used.
 *
 * <p>The field trimmer builds each aggregate anew. The Calcite of Hive 4.0 gives it a projection of
 * the keys in place of one that has no function, if the keys are unique or there is one row, and
 * overlooks the grouping sets. The repair puts the aggregate back over that projection.
 *
 * <p>That Calcite also takes the keys of grouping sets for unique, although a subtotal looks like
 * the group of NULLs, and so drops a DISTINCT above them. The repair withholds that fact.
 */
public final class RepairUniqueSubtotals extends WovenRepair {
  private static final String METADATA = "org.apache.calcite.rel.metadata.";

  public RepairUniqueSubtotals() {
    super(
        "Keeps the subtotals of unique keys that have no aggregate function",
        new JoinPoint(
            METADATA + "RelMdColumnUniqueness",
            named("areColumnsUnique").and(takesArgument(0, Aggregate.class)),
            Uniqueness.class),
        new JoinPoint(
            METADATA + "RelMdUniqueKeys",
            named("getUniqueKeys").and(takesArgument(0, Aggregate.class)),
            Keys.class),
        JoinPoint.ql(
            "optimizer.calcite.rules.HiveRelFieldTrimmer",
            named("trimFields").and(takesArgument(0, Aggregate.class)),
            Trimming.class));
  }

  @Override
  public String fixedIn() {
    return "4.1";
  }

  /** Returns whether the trimmer has dropped an aggregate's subtotals. */
  public static boolean hasLostSets(Aggregate aggregate, RelNode trimmed) {
    return hasSets(aggregate)
        && trimmed.getRowType().getFieldCount() == aggregate.getGroupCount()
        && depthOfSets(trimmed) < depthOfSets(aggregate)
        && acts(RepairUniqueSubtotals.class);
  }

  /** Returns whether Calcite must not believe that an aggregate's keys are unique. */
  public static boolean mayRepeatKeys(Aggregate aggregate, boolean ignoreNulls) {
    return !ignoreNulls && hasSets(aggregate) && acts(RepairUniqueSubtotals.class);
  }

  private static int depthOfSets(RelNode plan) {
    return Subplans.mostOnOnePath(plan, RepairUniqueSubtotals::hasSets);
  }

  private static boolean hasSets(RelNode rel) {
    return rel instanceof Aggregate
        && !((Aggregate) rel)
            .getGroupSets()
            .equals(Collections.singletonList(((Aggregate) rel).getGroupSet()));
  }

  /** Groups a projection of an aggregate's keys by the same sets. */
  public static RelNode regrouped(Aggregate aggregate, RelNode keys) {
    List<ImmutableBitSet> sets = new ArrayList<>();
    for (ImmutableBitSet set : aggregate.getGroupSets()) {
      ImmutableBitSet.Builder places = ImmutableBitSet.builder();
      set.forEach(key -> places.set(aggregate.getGroupSet().indexOf(key)));
      sets.add(places.build());
    }
    return AggregateCalls.group(
        keys, ImmutableBitSet.range(aggregate.getGroupCount()), sets, Collections.emptyList());
  }

  static final class Uniqueness {
    @Advice.OnMethodExit
    static void exit(
        @Advice.Argument(0) Aggregate aggregate,
        @Advice.Argument(3) boolean ignoreNulls,
        @Advice.Return(readOnly = false) @Nullable Boolean unique) {
      if (Boolean.TRUE.equals(unique) && mayRepeatKeys(aggregate, ignoreNulls)) {
        unique = false;
      }
    }
  }

  static final class Keys {
    @Advice.OnMethodExit
    static void exit(
        @Advice.Argument(0) Aggregate aggregate,
        @Advice.Argument(2) boolean ignoreNulls,
        @Advice.Return(readOnly = false) @Nullable Set<ImmutableBitSet> keys) {
      if (keys != null && !keys.isEmpty() && mayRepeatKeys(aggregate, ignoreNulls)) {
        keys = Collections.emptySet();
      }
    }
  }

  /** Extends the trimmer only to see the type of its result, which is protected. */
  abstract static class Trimming extends HiveRelFieldTrimmer {
    private Trimming() {
      super(false);
    }

    @Advice.OnMethodExit
    static void exit(
        @Advice.Argument(0) Aggregate aggregate,
        @Advice.Return(readOnly = false) TrimResult result) {
      if (hasLostSets(aggregate, result.left)) {
        result = new TrimResult(regrouped(aggregate, result.left), result.right);
      }
    }
  }
}
