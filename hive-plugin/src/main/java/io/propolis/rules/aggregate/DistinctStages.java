package io.propolis.rules.aggregate;

import io.propolis.api.Hazards;
import io.propolis.api.plan.AggregateCalls;
import io.propolis.api.plan.Calls;
import io.propolis.api.plan.Projections;
import io.propolis.api.plan.Subplans;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/** Builds the plans of {@link SplitMixedDistinctAggregate}. */
final class DistinctStages {
  private final Aggregate aggregate;
  private final RelNode input;
  private final Calls calls;

  /** For each list of DISTINCT arguments, the input columns to group by. */
  private final List<ImmutableBitSet> sets = new ArrayList<>();

  DistinctStages(Aggregate aggregate) {
    this.aggregate = aggregate;
    input = aggregate.getInput();
    calls = new Calls(aggregate);
    for (List<Integer> arguments : AggregateCalls.distinctLists(aggregate)) {
      Terms.register(sets, aggregate.getGroupSet().union(ImmutableBitSet.of(arguments)));
    }
  }

  RelNode build() {
    boolean canRepeat = Terms.core(input) instanceof TableScan && Hazards.isRepeatable(input);
    return sets.size() > 1 && canRepeat ? byUnion() : byGroupingSets();
  }

  private RelNode byGroupingSets() {
    Lower lower = new Lower(ImmutableBitSet.union(sets));
    List<RexNode> values = lower.keys(aggregate.getGroupSet().asList());
    for (AggregateCall call : aggregate.getAggCallList()) {
      RexNode argument = lower.argumentFor(call);
      values.add(sets.size() == 1 ? argument : only(lower.isSet(setOf(call)), argument));
    }
    return upper(lower.grouping.build(Terms.map(sets, lower::positions)), values);
  }

  private RelNode byUnion() {
    List<Lower> lowers = Terms.map(sets, Lower::new);
    List<AggregateCall> functions = aggregate.getAggCallList();
    List<RexNode> arguments =
        Terms.map(functions, call -> lowers.get(sets.indexOf(setOf(call))).argumentFor(call));
    List<RelNode> branches = new ArrayList<>();
    for (Lower lower : lowers) {
      List<RexNode> values = lower.keys(aggregate.getGroupSet().asList());
      for (int i = 0; i < functions.size(); i++) {
        RexNode argument = arguments.get(i);
        boolean own = setOf(functions.get(i)).equals(lower.keys);
        values.add(own ? argument : calls.nullOf(argument.getType()));
      }
      branches.add(Projections.of(lower.grouping.build(), values));
    }
    RelNode union = Subplans.unionAll(branches);
    return upper(union, Calls.columnsOf(union));
  }

  /** Returns the set whose rows a call reads. Partial results could come from any. */
  private ImmutableBitSet setOf(AggregateCall call) {
    return TwoStages.hasPartials(call)
        ? sets.get(0)
        : aggregate.getGroupSet().union(ImmutableBitSet.of(call.getArgList()));
  }

  private RexNode only(RexNode condition, RexNode value) {
    return calls.caseWhen(condition, value, calls.nullOf(value.getType()));
  }

  /** Builds the final aggregate from values that are its keys and then one argument a call. */
  private RelNode upper(RelNode below, List<RexNode> values) {
    Grouping grouping = new Grouping(below, values.subList(0, aggregate.getGroupCount()));
    List<RexNode> results = grouping.keys();
    for (AggregateCall call : aggregate.getAggCallList()) {
      RexNode argument = values.get(results.size());
      results.add(
          TwoStages.hasPartials(call)
              ? grouping.merge(call, argument)
              : grouping.add(
                  call.getAggregation(),
                  false,
                  Collections.singletonList(argument),
                  call.getType()));
    }
    return Calls.conform(grouping.build(), results, aggregate.getRowType());
  }

  /** An aggregate that removes duplicates, and how the final one reads it. */
  private final class Lower {
    final ImmutableBitSet keys;
    final Grouping grouping;

    Lower(ImmutableBitSet keys) {
      this.keys = keys;
      grouping = new Grouping(input, Terms.pick(keys, Calls.columnsOf(input)));
    }

    List<RexNode> keys(List<Integer> inputColumns) {
      return Terms.pick(Terms.map(inputColumns, keys::indexOf), grouping.keys());
    }

    ImmutableBitSet positions(ImmutableBitSet set) {
      return Terms.positions(set, keys);
    }

    RexNode argumentFor(AggregateCall call) {
      if (TwoStages.hasPartials(call)) {
        return grouping.add(
            AggregateCalls.nameOf(call), Terms.pick(call.getArgList(), Calls.columnsOf(input)));
      }
      List<RexNode> values = keys(call.getArgList());
      // Only COUNT takes several, and skips a row in which any is NULL.
      return values.size() == 1
          ? values.get(0)
          : only(calls.and(Terms.map(values, calls::isNotNull)), values.get(0));
    }

    RexNode isSet(ImmutableBitSet set) {
      return calls.equal(
          grouping.addLike(AggregateCalls.groupingId(input), Collections.emptyList()),
          calls.bigint(AggregateCalls.idOfSet(set, keys)));
    }
  }
}
