package io.propolis.rules.common;

import io.propolis.api.Hazards;
import io.propolis.api.Plans;
import io.propolis.api.Verdict;
import io.propolis.api.plan.AggregateCalls;
import io.propolis.api.plan.Calls;
import io.propolis.api.plan.Constants;
import io.propolis.api.plan.Filters;
import io.propolis.api.plan.Inlining;
import io.propolis.api.plan.Nulls;
import io.propolis.api.plan.Subplans;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * The rows that an aggregate reads, for rules that filter out those which cannot change its result.
 * Filtering can empty a group, so a grouped aggregate comes with the HAVING filter above it.
 */
public final class AggregatedRows {
  /** The aggregate. */
  public final Aggregate aggregate;

  /** The rows, below the projection that computes the arguments. */
  public final RelNode source;

  private final RelNode top;
  private final List<RexNode> inputs;

  /** Takes apart an operator for which {@link #isTop} holds. */
  public AggregatedRows(RelNode top) {
    this.top = top;
    aggregate = (Aggregate) (top instanceof Filter ? Plans.input(top, 0) : top);
    RelNode input = Plans.input(aggregate, 0);
    boolean computes = input instanceof Project && !Subplans.isWindow(input);
    source = computes ? Plans.input(input, 0) : input;
    inputs = computes ? Plans.expressions(input) : Calls.columnsOf(input);
  }

  /** Matches a filter on an aggregate, or a global aggregate, that computes something. */
  public static boolean isTop(RelNode rel) {
    RelNode below = rel instanceof Filter ? Plans.input(rel, 0) : rel;
    return below instanceof Aggregate
        && !((Aggregate) below).getAggCallList().isEmpty()
        && (rel instanceof Filter || ((Aggregate) below).getGroupCount() == 0);
  }

  /** Returns the calls that read rows. */
  public List<AggregateCall> functions() {
    return aggregate.getAggCallList().stream()
        .filter(call -> !AggregateCalls.isGroupingId(call))
        .collect(Collectors.toCollection(ArrayList::new));
  }

  /** Returns a call's arguments, as expressions on the source. */
  public List<RexNode> arguments(AggregateCall call) {
    return call.getArgList().stream().map(inputs::get).collect(Collectors.toList());
  }

  /** Returns the HAVING condition, or TRUE. */
  public RexNode having() {
    return top instanceof Filter ? ((Filter) top).getCondition() : new Calls(top).bool(true);
  }

  /** Returns whether a group may as well be missing if no function finds a value in it. */
  public boolean mayLoseEmptyGroups() {
    return aggregate.getGroupCount() == 0 || rejectsEmptyGroups(having());
  }

  /** Returns whether a condition fails for a group in which no function finds a value. */
  public boolean rejectsEmptyGroups(RexNode condition) {
    return Nulls.rejects(Constants.inEmptyGroup(aggregate, condition), ImmutableBitSet.of());
  }

  /**
   * Tests that no stateful function would notice that it sees fewer rows, and that the condition
   * will not explode when Hive pushes it down.
   */
  public Verdict canBeFilteredBy(RexNode condition) {
    return Verdict.require(
            Plans.nodes(top).stream()
                .flatMap(rel -> Plans.expressions(rel).stream())
                .allMatch(Hazards::isDeterministic),
            "an expression is not deterministic")
        .and(
            () -> Inlining.staysSmall(source, condition),
            "the filter would grow too large on its way down");
  }

  /** Returns whether the source is filtered by this condition already. */
  public boolean isFilteredBy(RexNode condition) {
    return Filters.missing(source, condition).isEmpty();
  }

  /** Returns the plan with a filter on the source. */
  public RelNode filtered(RexNode condition) {
    RelNode rows = Filters.of(source, new Calls(top).and(Filters.missing(source, condition)));
    RelNode input = Plans.input(aggregate, 0);
    RelNode filtered =
        Subplans.withInput(
            aggregate, 0, input.equals(source) ? rows : Subplans.withInput(input, 0, rows));
    return top instanceof Filter ? Subplans.withInput(top, 0, filtered) : filtered;
  }
}
