package io.propolis.rules.aggregate;

import io.propolis.api.Costs;
import io.propolis.api.Estimate;
import io.propolis.api.Hazards;
import io.propolis.api.HiveRule;
import io.propolis.api.Patterns;
import io.propolis.api.Statistics;
import io.propolis.api.Verdict;
import io.propolis.api.plan.AggregateCalls;
import io.propolis.api.plan.Calls;
import io.propolis.api.plan.Projections;
import io.propolis.api.plan.Subplans;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Computes the coarse sets of a ROLLUP or of GROUPING SETS from partial results, where the finest
 * groups are nearly as many as the rows. Hive hashes every row once for each set.
 *
 * <pre>
 * Aggregate(rollup(a, b, c); sum(v))        UnionAll
 *   t                                 =&gt;      Aggregate(a, b, c; sum(v))
 *                                               t
 *                                             Aggregate(rollup(a, b); sum(s))
 *                                               Aggregate(a, b; s = sum(v))
 *                                                 t
 * </pre>
 *
 * <p>The sets are independent of each other, so any division of them gives the same rows, if the
 * input can be read twice. A key that a branch lacks is NULL there, as in a subtotal. The grand
 * total stays beside another set, so that it has its row of no rows as before. {@link TwoStages}
 * argues for the partial results.
 *
 * <p>It pays where {@link PreAggregateGroupingSets} does not, and one key alone makes the groups so
 * many. The rule stops because each branch has fewer sets.
 */
final class SplitGroupingSets extends HiveRule<SplitGroupingSets.Division> {
  SplitGroupingSets() {
    super(
        Patterns.any(Aggregate.class, aggregate -> aggregate.getGroupSets().size() > 2),
        "Computes the coarse sets of a ROLLUP from partial results, apart from the finest");
  }

  @Override
  protected Optional<Division> match(RelOptRuleCall call) {
    Aggregate aggregate = call.rel(0);
    List<ImmutableBitSet> sets = aggregate.getGroupSets();
    // The key that the fewest sets have, such as a ROLLUP's last.
    Optional<List<ImmutableBitSet>> fine =
        aggregate.getGroupSet().asList().stream()
            .map(key -> sets.stream().filter(set -> set.get(key)).collect(Collectors.toList()))
            .min(Comparator.comparingInt(List::size));
    return fine.filter(
            it -> it.size() == 1 && !(Terms.core(aggregate.getInput()) instanceof Aggregate))
        .map(it -> new Division(aggregate, it.get(0)));
  }

  @Override
  protected Verdict correct(Division division) {
    Aggregate aggregate = division.aggregate;
    return Verdict.require(
            Hazards.isRepeatable(aggregate.getInput()),
            "the input may differ when it is read again")
        .and(
            () -> new HashSet<>(aggregate.getGroupSets()).size() == aggregate.getGroupSets().size(),
            "a set is repeated")
        .and(() -> AggregateCalls.distinctLists(aggregate).isEmpty(), "an aggregate has DISTINCT")
        .and(() -> TwoStages.canSplit(aggregate))
        .and(
            () -> Terms.groupExactly(division.keys(aggregate.getGroupSet())),
            "a key would be floating-point or of a nested type");
  }

  @Override
  protected Verdict pays(Division division, Statistics statistics) {
    Costs costs = new Costs(statistics);
    // Hive usually computes the input once for both branches. It must not lose where it does not.
    Estimate shared = costs.of(division.aggregate.getInput()).times(Estimate.between(0, 1, 1));
    return Costs.saves(costs.of(division.aggregate), costs.of(division.build()).minus(shared));
  }

  @Override
  protected RelNode rewrite(Division division, RelBuilder builder) {
    return division.build();
  }

  /** An aggregate's sets, as one fine set and the coarse ones. */
  static final class Division {
    final Aggregate aggregate;
    private final ImmutableBitSet fine;
    private final List<ImmutableBitSet> coarse;
    private final Calls calls;
    private final List<RexNode> columns;

    Division(Aggregate aggregate, ImmutableBitSet fine) {
      this.aggregate = aggregate;
      this.fine = fine;
      coarse = new ArrayList<>(aggregate.getGroupSets());
      coarse.remove(fine);
      calls = new Calls(aggregate);
      columns = Calls.columnsOf(aggregate.getInput());
    }

    List<RexNode> keys(ImmutableBitSet set) {
      return Terms.pick(set, columns);
    }

    RelNode build() {
      return Calls.conform(
          Subplans.unionAll(Arrays.asList(fineBranch(), coarseBranch())), aggregate.getRowType());
    }

    private RelNode fineBranch() {
      Grouping grouping = new Grouping(aggregate.getInput(), keys(fine));
      List<RexNode> values = padded(fine, grouping);
      for (AggregateCall call : aggregate.getAggCallList()) {
        values.add(AggregateCalls.isGroupingId(call) ? idOf(fine) : partial(call, grouping));
      }
      return Projections.of(grouping.build(), values);
    }

    private RelNode coarseBranch() {
      ImmutableBitSet keys = ImmutableBitSet.union(coarse);
      Grouping lower = new Grouping(aggregate.getInput(), keys(keys));
      List<Optional<RexNode>> partials =
          Terms.map(
              aggregate.getAggCallList(),
              call ->
                  Optional.of(call).filter(TwoStages::hasPartials).map(it -> partial(it, lower)));
      Grouping upper = new Grouping(lower.build(), lower.keys());
      List<RexNode> values = padded(keys, upper);
      for (int i = 0; i < partials.size(); i++) {
        AggregateCall call = aggregate.getAggCallList().get(i);
        values.add(
            partials.get(i).map(it -> upper.merge(call, it)).orElseGet(() -> idIn(upper, keys)));
      }
      return Projections.of(
          upper.build(Terms.map(coarse, set -> Terms.positions(set, keys))), values);
    }

    private RexNode partial(AggregateCall call, Grouping grouping) {
      return grouping.add(AggregateCalls.nameOf(call), Terms.pick(call.getArgList(), columns));
    }

    /** Returns all keys of the aggregate, from a grouping by some of them. */
    private List<RexNode> padded(ImmutableBitSet keys, Grouping grouping) {
      return Terms.map(
          aggregate.getGroupSet().asList(),
          key ->
              keys.get(key)
                  ? grouping.keys().get(keys.indexOf(key))
                  : calls.nullOf(columns.get(key).getType()));
    }

    private RexNode idOf(ImmutableBitSet set) {
      return calls.bigint(AggregateCalls.idOfSet(set, aggregate.getGroupSet()));
    }

    /** Translates the {@code GROUPING__ID} of a grouping by fewer keys to the query's. */
    private RexNode idIn(Grouping grouping, ImmutableBitSet keys) {
      RexNode own = grouping.addLike(AggregateCalls.groupingId(aggregate), Collections.emptyList());
      RexNode id = idOf(coarse.get(0));
      for (ImmutableBitSet set : coarse.subList(1, coarse.size())) {
        id =
            calls.caseWhen(
                calls.equal(own, calls.bigint(AggregateCalls.idOfSet(set, keys))), idOf(set), id);
      }
      return id;
    }
  }
}
