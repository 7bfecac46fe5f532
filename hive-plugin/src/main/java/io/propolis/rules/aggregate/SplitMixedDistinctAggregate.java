package io.propolis.rules.aggregate;

import io.propolis.api.HiveRule;
import io.propolis.api.Patterns;
import io.propolis.api.Statistics;
import io.propolis.api.Verdict;
import io.propolis.rules.common.AggregateCalls;
import io.propolis.rules.common.Calls;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Removes duplicates by grouping when DISTINCT aggregates stand beside others. Hive does so only
 * when all are counts of distinct values. Otherwise it shuffles every combination of all their
 * arguments, once for each, to as few reducers as there are groups, which it cannot vectorize.
 *
 * <pre>
 * Aggregate(g; count(DISTINCT x), sum(DISTINCT y), sum(v))
 *   t
 * =&gt;
 * Aggregate(g; count(x if id = 1), sum(y if id = 2), sum(s if id = 1))
 *   Aggregate(sets (g, x), (g, y); s = sum(v), id = GROUPING__ID)
 *     t
 * </pre>
 *
 * <p>Each set has every value of its arguments once a group, and its partial results cover every
 * row once. {@code GROUPING__ID} tells the sets apart, since a NULL in the data looks like one that
 * a set leaves. No set is empty, so no rows give no rows below, and counts of 0 above. With one
 * list of arguments, a plain GROUP BY does. The rule stops because it leaves no DISTINCT.
 */
final class SplitMixedDistinctAggregate extends HiveRule<Aggregate> {
  /** {@code GROUPING__ID} has one bit a key. */
  private static final int MOST_KEYS = Long.SIZE - 2;

  SplitMixedDistinctAggregate() {
    super(
        Patterns.any(
            Aggregate.class,
            aggregate -> Aggregate.isSimple(aggregate) && !distinctArguments(aggregate).isEmpty()),
        "Computes DISTINCT aggregates that stand beside others by grouping twice");
  }

  /** Returns the different lists of arguments of which duplicates must be removed. */
  static Set<List<Integer>> distinctArguments(Aggregate aggregate) {
    return aggregate.getAggCallList().stream()
        .filter(call -> call.isDistinct() && !AggregateCalls.isExtremum(call))
        .map(AggregateCall::getArgList)
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  /** Returns the keys of the lower aggregate. */
  static ImmutableBitSet keys(Aggregate aggregate) {
    ImmutableBitSet.Builder keys = aggregate.getGroupSet().rebuild();
    distinctArguments(aggregate).forEach(keys::addAll);
    return keys.build();
  }

  @Override
  protected Optional<Aggregate> match(RelOptRuleCall call) {
    return Optional.of(call.rel(0));
  }

  @Override
  protected Verdict correct(Aggregate aggregate) {
    ImmutableBitSet keys = keys(aggregate);
    return TwoStages.canSplit(aggregate)
        .and(
            () -> aggregate.getAggCallList().stream().noneMatch(AggregateCalls::isGroupingId),
            "the query reads GROUPING__ID")
        .and(() -> keys.cardinality() <= MOST_KEYS, "there are too many keys for grouping sets")
        .and(
            () -> Terms.groupExactly(Terms.pick(keys, Calls.columnsOf(aggregate.getInput()))),
            "a key would be floating-point or of a nested type");
  }

  @Override
  protected Verdict pays(Aggregate aggregate, Statistics statistics) {
    return new Work(statistics).saves(aggregate, new Split(aggregate).build());
  }

  @Override
  protected RelNode rewrite(Aggregate aggregate, RelBuilder builder) {
    return new Split(aggregate).build();
  }

  /** The lower aggregate, and how the upper one reads it. */
  private static final class Split {
    private final Aggregate aggregate;
    private final Calls calls;
    private final List<RexNode> columns;
    private final ImmutableBitSet keys;
    private final Grouping lower;
    private final List<ImmutableBitSet> sets = new ArrayList<>();

    Split(Aggregate aggregate) {
      this.aggregate = aggregate;
      calls = new Calls(aggregate);
      columns = Calls.columnsOf(aggregate.getInput());
      keys = keys(aggregate);
      lower = new Grouping(aggregate.getInput(), Terms.pick(keys, columns));
      distinctArguments(aggregate).forEach(arguments -> Terms.register(sets, setOf(arguments)));
    }

    private ImmutableBitSet setOf(List<Integer> arguments) {
      List<Integer> members = Terms.concat(aggregate.getGroupSet().asList(), arguments);
      return ImmutableBitSet.of(Terms.map(members, keys::indexOf));
    }

    private List<RexNode> keysBelow(List<Integer> inputColumns) {
      return Terms.pick(Terms.map(inputColumns, keys::indexOf), lower.keys());
    }

    RelNode build() {
      List<AggregateCall> functions = aggregate.getAggCallList();
      List<RexNode> arguments = Terms.map(functions, this::argumentAbove);
      Grouping upper = new Grouping(lower.build(sets), keysBelow(aggregate.getGroupSet().asList()));
      List<RexNode> results = upper.keys();
      for (int i = 0; i < functions.size(); i++) {
        AggregateCall call = functions.get(i);
        List<RexNode> argument = Collections.singletonList(arguments.get(i));
        results.add(
            TwoStages.hasPartials(call)
                ? upper.merge(call, arguments.get(i))
                : upper.add(call.getAggregation(), false, argument, call.getType()));
      }
      return Calls.conform(upper.build(), results, aggregate.getRowType());
    }

    private RexNode argumentAbove(AggregateCall call) {
      List<RexNode> conditions = new ArrayList<>();
      if (TwoStages.hasPartials(call)) {
        RexNode partial =
            lower.add(AggregateCalls.nameOf(call), Terms.pick(call.getArgList(), columns));
        return within(sets.get(0), conditions, partial);
      }
      List<RexNode> values = keysBelow(call.getArgList());
      if (values.size() > 1) {
        // Only COUNT takes several, and skips a row in which any is NULL.
        conditions.addAll(Terms.map(values, calls::isNotNull));
      }
      return within(setOf(call.getArgList()), conditions, values.get(0));
    }

    /** Returns a value in the rows of one set that meet some conditions, and elsewhere NULL. */
    private RexNode within(ImmutableBitSet set, List<RexNode> conditions, RexNode value) {
      if (sets.size() > 1) {
        RexNode id = lower.addLike(AggregateCalls.groupingId(aggregate), Collections.emptyList());
        conditions.add(calls.equal(id, calls.bigint(idOf(set))));
      }
      return conditions.isEmpty()
          ? value
          : calls.caseWhen(calls.and(conditions), value, calls.nullOf(value.getType()));
    }

    /** The first key has the highest bit, which is 1 if the set leaves it out. */
    private long idOf(ImmutableBitSet set) {
      long id = 0;
      for (int key = 0; key < keys.cardinality(); key++) {
        id = id * 2 + (set.get(key) ? 0 : 1);
      }
      return id;
    }
  }
}
