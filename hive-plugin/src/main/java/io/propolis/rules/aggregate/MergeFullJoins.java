package io.propolis.rules.aggregate;

import io.propolis.api.Costs;
import io.propolis.api.Estimate;
import io.propolis.api.HiveRule;
import io.propolis.api.Patterns;
import io.propolis.api.Statistics;
import io.propolis.api.Verdict;
import io.propolis.api.plan.AggregateCalls;
import io.propolis.api.plan.Calls;
import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.Inlining;
import io.propolis.api.plan.Nulls;
import io.propolis.api.plan.Projections;
import io.propolis.api.plan.Subplans;
import io.propolis.api.plan.UniqueKeys;
import io.propolis.rules.common.StringOrder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Replaces full joins of inputs with one row a key by a union and one aggregate. Hive shuffles for
 * each aggregate and again for each join, which it cannot vectorize.
 *
 * <pre>
 * FullJoin(coalesce(a.k, b.k) = c.k)       Aggregate(k; sum(x), sum(y), sum(z))
 *   FullJoin(a.k = b.k)                      UnionAll
 *     Aggregate(k; sum(x)) a          =&gt;       Project(k, x, NULL, NULL) a
 *     Aggregate(k; sum(y)) b                   Project(k, NULL, y, NULL) b
 *   Aggregate(k; sum(z)) c                     Project(k, NULL, NULL, z) c
 * </pre>
 *
 * <p>The joins give one row for each key that some input has, and so does the aggregate, whose
 * functions skip the NULLs of the other inputs. A count tells which inputs have the key, and the
 * columns of the others are NULL. A key with a NULL matches nothing, so such rows also group by the
 * number of their input. An input that is not a plain aggregate stays as it is, and MAX picks the
 * values of its one row. The rule stops because it leaves no join.
 */
final class MergeFullJoins extends HiveRule<MergeFullJoins.Merger> {

  /** An aggregate that reduces its rows further is better left to do so on its own narrow rows. */
  private static final double MAX_ROWS_PER_GROUP = 20;

  MergeFullJoins() {
    super(
        Patterns.any(Join.class, join -> join.getJoinType() == JoinRelType.FULL),
        "Replaces full joins of aggregates on one key by a UNION ALL and one GROUP BY");
  }

  @Override
  protected Optional<Merger> match(RelOptRuleCall call) {
    FullJoinChain chain = FullJoinChain.of(call.rel(0));
    if (chain.inputs.size() < 2
        || chain.inputs.stream().allMatch(input -> Terms.core(input) instanceof TableScan)) {
      return Optional.empty();
    }
    List<Input> inputs = new ArrayList<>();
    for (RelNode rel : chain.inputs) {
      inputs.add(
          new Input(
              rel,
              chain.keysOf(inputs.size()),
              core -> isForced(call) || reducesLittle(core, call)));
    }
    return Optional.of(new Merger(call.rel(0), chain, inputs));
  }

  private static boolean reducesLittle(Aggregate aggregate, RelOptRuleCall call) {
    Statistics statistics = statistics(call);
    Estimate rows = statistics.rows(aggregate.getInput()).per(statistics.rows(aggregate));
    return rows.isReal()
        && rows.value() <= MAX_ROWS_PER_GROUP
        && !Subplans.isShared(call, aggregate);
  }

  @Override
  protected Verdict correct(Merger merger) {
    Calls calls = new Calls(merger.join);
    List<RexNode> first = merger.inputs.get(0).keyColumns();
    return Verdict.require(
            Terms.groupExactly(first)
                && merger.inputs.stream()
                    .allMatch(
                        input ->
                            IntStream.range(0, first.size())
                                .allMatch(
                                    i ->
                                        calls.hasType(
                                            input.keyColumns().get(i), first.get(i).getType()))),
            "the keys differ in their types, or are floating-point or nested")
        .and(
            () ->
                merger.inputs.stream()
                    .allMatch(
                        input -> UniqueKeys.isUnique(input.rel, ImmutableBitSet.of(input.keys))),
            "an input is not proven to have one row a key")
        .and(
            () ->
                merger.inputs.stream()
                    .flatMap(input -> Calls.columnsOf(input.rel).stream())
                    .noneMatch(column -> Expressions.isNested(column.getType())),
            "a column is of a nested type");
  }

  @Override
  protected Verdict pays(Merger merger, Statistics statistics) {
    return new Costs(statistics).saves(merger.join, build(merger));
  }

  @Override
  protected RelNode rewrite(Merger merger, RelBuilder builder) {
    return build(merger);
  }

  private static RelNode build(Merger merger) {
    Calls calls = new Calls(merger.join);
    boolean hasNullKeys = merger.inputs.stream().anyMatch(Input::mayHaveNullKey);
    List<RelNode> branches = new ArrayList<>();
    for (Input input : merger.inputs) {
      List<RexNode> values = input.sourceKeys();
      if (hasNullKeys) {
        RexNode matches = calls.and(Terms.map(values, calls::isNotNull));
        values.add(calls.caseWhen(matches, calls.literal(-1), calls.literal(branches.size())));
      }
      for (Input owner : merger.inputs) {
        owner
            .slots()
            .forEach(slot -> values.add(owner.equals(input) ? slot : calls.nullOf(slot.getType())));
      }
      branches.add(Projections.of(input.source(), values));
    }
    RelNode union = Subplans.unionAll(branches);
    List<RexNode> united = Calls.columnsOf(union);
    int offset = merger.chain.keys.size() + (hasNullKeys ? 1 : 0);
    Grouping grouping = new Grouping(union, united.subList(0, offset));
    List<RexNode> columns = new ArrayList<>();
    for (Input input : merger.inputs) {
      int end = offset + input.slots().size();
      columns.addAll(input.restore(grouping, united.subList(offset, end)));
      offset = end;
    }
    return Calls.conform(
        grouping.build(), Terms.inline(merger.chain.columns, columns), merger.join.getRowType());
  }

  /** The last join of a chain, and the chain's inputs. */
  static final class Merger {
    final Join join;
    final FullJoinChain chain;
    final List<Input> inputs;

    Merger(Join join, FullJoinChain chain, List<Input> inputs) {
      this.join = join;
      this.chain = chain;
      this.inputs = inputs;
    }
  }

  /** One input, as the columns that it adds to the union, and the way back from those. */
  private static final class Input {
    final RelNode rel;
    final List<Integer> keys;

    /** The input's own aggregate, if the new one does its work. */
    final Optional<Aggregate> absorbed;

    private final Branch view;
    private final Calls calls;

    Input(RelNode rel, List<Integer> keys, Predicate<Aggregate> isWanted) {
      this.rel = rel;
      this.keys = keys;
      calls = new Calls(rel);
      boolean isGrouped = Terms.core(rel) instanceof Aggregate && Inlining.staysSmall(rel);
      view =
          isGrouped
              ? Branch.overCore(rel)
              : new Branch(Calls.columnsOf(rel), Collections.emptyList());
      absorbed =
          isGrouped
              ? Optional.of((Aggregate) Terms.core(rel)).filter(this::canAbsorb).filter(isWanted)
              : Optional.empty();
    }

    private boolean canAbsorb(Aggregate aggregate) {
      List<RexNode> groupKeys = Calls.columnsOf(aggregate).subList(0, aggregate.getGroupCount());
      return Aggregate.isSimple(aggregate)
          && view.conditions.isEmpty()
          && view.columns.stream().allMatch(Expressions::isMovable)
          && new HashSet<>(Terms.pick(keys, view.columns)).equals(new HashSet<>(groupKeys))
          && aggregate.getAggCallList().stream().allMatch(TwoStages::hasPartials)
          && arguments(aggregate).stream().noneMatch(it -> Expressions.isNested(it.getType()))
          && StringOrder.canMove(aggregate);
    }

    private static List<RexNode> arguments(Aggregate aggregate) {
      List<RexNode> arguments = new ArrayList<>();
      List<RexNode> columns = Calls.columnsOf(aggregate.getInput());
      aggregate
          .getAggCallList()
          .forEach(call -> arguments.addAll(Terms.pick(call.getArgList(), columns)));
      return arguments;
    }

    List<RexNode> keyColumns() {
      return Terms.pick(keys, Calls.columnsOf(rel));
    }

    boolean mayHaveNullKey() {
      return !Nulls.notNullColumns(rel).contains(ImmutableBitSet.of(keys));
    }

    RelNode source() {
      return absorbed.map(Aggregate::getInput).orElse(rel);
    }

    List<RexNode> sourceKeys() {
      return absorbed
          .map(
              it ->
                  Terms.inline(
                      Terms.pick(keys, view.columns),
                      Terms.pick(it.getGroupSet(), Calls.columnsOf(source()))))
          .orElseGet(this::keyColumns);
    }

    /** Returns a mark that every row has, and the values to aggregate. */
    List<RexNode> slots() {
      List<RexNode> values = absorbed.map(Input::arguments).orElseGet(() -> Calls.columnsOf(rel));
      if (!absorbed.isPresent()) {
        values.removeAll(keyColumns());
      }
      return Terms.concat(Collections.singletonList(calls.literal(1)), values);
    }

    /** Returns the input's columns as the join gives them, given its slots in the union. */
    List<RexNode> restore(Grouping grouping, List<RexNode> slots) {
      RexNode rows = grouping.add("count", slots.get(0));
      RexNode present = calls.call(">", rows, calls.bigint(0));
      Iterator<RexNode> next = slots.subList(1, slots.size()).iterator();
      List<RexNode> values = new ArrayList<>();
      if (!absorbed.isPresent()) {
        for (int column = 0; column < Subplans.width(rel); column++) {
          values.add(
              keys.contains(column)
                  ? calls.onlyIf(present, grouping.keys().get(keys.indexOf(column)))
                  : grouping.add("max", next.next()));
        }
        return values;
      }
      Aggregate aggregate = absorbed.get();
      List<RexNode> joined = Terms.pick(keys, view.columns);
      for (RexNode key : Calls.columnsOf(aggregate).subList(0, aggregate.getGroupCount())) {
        values.add(grouping.keys().get(joined.indexOf(key)));
      }
      for (AggregateCall call : aggregate.getAggCallList()) {
        values.add(
            call.getArgList().isEmpty()
                ? rows
                : grouping.add(AggregateCalls.nameOf(call), next.next()));
      }
      return Terms.map(Terms.inline(view.columns, values), value -> calls.onlyIf(present, value));
    }
  }
}
