package io.propolis.rules.repair.grouping;

import static net.bytebuddy.matcher.ElementMatchers.named;
import static net.bytebuddy.matcher.ElementMatchers.takesArgument;

import io.propolis.api.plan.AggregateCalls;
import io.propolis.api.plan.Projections;
import io.propolis.weave.JoinPoint;
import io.propolis.weave.WovenRepair;
import java.util.ArrayList;
import java.util.List;
import net.bytebuddy.asm.Advice;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.calcite.util.mapping.Mapping;
import org.apache.calcite.util.mapping.MappingType;
import org.apache.calcite.util.mapping.Mappings;

/**
 * Keeps {@code WITHIN GROUP} on its column. The field trimmer renumbers an aggregate's keys and
 * arguments when it drops an input column, but not the sort keys of its functions. The repair drops
 * the unread columns first, which leaves the trimmer nothing to renumber.
 */
public final class RepairWithinGroup extends WovenRepair {
  public RepairWithinGroup() {
    super(
        "Keeps WITHIN GROUP on its column when another is pruned",
        JoinPoint.ql(
            "optimizer.calcite.rules.HiveRelFieldTrimmer",
            named("trimFields").and(takesArgument(0, Aggregate.class)),
            Trimming.class));
  }

  /** Returns the aggregate that the trimmer is to see. */
  public static Aggregate readyToTrim(Aggregate aggregate) {
    ImmutableBitSet read = ImmutableBitSet.of(RelOptUtil.getAllFields(aggregate));
    boolean sortKeyMoves =
        aggregate.getAggCallList().stream()
            .flatMap(call -> RelCollations.ordinals(call.getCollation()).stream())
            .anyMatch(key -> key > read.nextClearBit(0));
    return sortKeyMoves && acts(RepairWithinGroup.class) ? overOnly(read, aggregate) : aggregate;
  }

  private static Aggregate overOnly(ImmutableBitSet read, Aggregate aggregate) {
    RelNode input = aggregate.getInput();
    Mapping places =
        Mappings.create(
            MappingType.INVERSE_SURJECTION, input.getRowType().getFieldCount(), read.cardinality());
    for (int column : read) {
      places.set(column, read.indexOf(column));
    }
    List<ImmutableBitSet> sets = new ArrayList<>(aggregate.getGroupSets());
    sets.replaceAll(set -> Mappings.apply(places, set));
    List<AggregateCall> calls = new ArrayList<>(aggregate.getAggCallList());
    calls.replaceAll(call -> call.transform(places));
    return AggregateCalls.group(
        Projections.select(input, read),
        Mappings.apply(places, aggregate.getGroupSet()),
        sets,
        calls);
  }

  static final class Trimming {
    @Advice.OnMethodEnter
    static void enter(@Advice.Argument(value = 0, readOnly = false) Aggregate aggregate) {
      aggregate = readyToTrim(aggregate);
    }
  }
}
