package io.propolis.rules.aggregate;

import io.propolis.api.Plans;
import io.propolis.api.plan.AggregateCalls;
import io.propolis.api.plan.Calls;
import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.Projections;
import io.propolis.api.plan.Subplans;
import io.propolis.rules.common.StringOrder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.util.ImmutableBitSet;

/** Builds an aggregate whose keys and arguments are expressions, and the projection below it. */
final class Grouping {
  private final RelNode input;
  private final Calls calls;
  private final List<RexNode> keys;
  private final List<RexNode> columns;
  private final List<AggregateCall> functions = new ArrayList<>();

  Grouping(RelNode input, List<RexNode> keys) {
    this.input = input;
    this.calls = new Calls(input);
    this.keys = keys;
    this.columns = new ArrayList<>(keys);
  }

  /** Returns references to the keys in the aggregate's output, in a list that may be changed. */
  List<RexNode> keys() {
    return IntStream.range(0, keys.size())
        .mapToObj(i -> new RexInputRef(i, keys.get(i).getType()))
        .collect(Collectors.toCollection(ArrayList::new));
  }

  /** Adds SUM, COUNT, MIN or MAX, and returns a reference to the result. */
  RexNode add(String name, List<RexNode> arguments) {
    return add(
        AggregateCalls.of(
            name,
            positions(name, arguments),
            RexUtil.types(arguments),
            input.getCluster().getTypeFactory()));
  }

  RexNode add(String name, RexNode argument) {
    return add(name, Collections.singletonList(argument));
  }

  /** Adds the function of an existing call, over other arguments of the same types. */
  RexNode addLike(AggregateCall call, List<RexNode> arguments) {
    return add(call.getAggregation(), call.isDistinct(), arguments, call.getType());
  }

  /** Adds a function that Hive has resolved for arguments of these types. */
  RexNode add(
      SqlAggFunction function, boolean distinct, List<RexNode> arguments, RelDataType type) {
    return add(
        AggregateCalls.create(function, distinct, positions(function.getName(), arguments), type));
  }

  private RexNode add(AggregateCall call) {
    return new RexInputRef(keys.size() + Terms.register(functions, call), call.getType());
  }

  /** Adds what combines the partial results of a SUM, COUNT, MIN or MAX into the final one. */
  RexNode merge(AggregateCall call, RexNode partial) {
    String name = AggregateCalls.nameOf(call);
    // The sum of no counts is NULL.
    return name.equals("count")
        ? calls.call("coalesce", add("sum", partial), calls.bigint(0))
        : add(name, partial);
  }

  private List<Integer> positions(String function, List<RexNode> arguments) {
    boolean orders = function.equalsIgnoreCase("min") || function.equalsIgnoreCase("max");
    return Terms.map(
        arguments,
        argument ->
            Terms.register(columns, orders ? StringOrder.byBytes(argument, input) : argument));
  }

  RelNode build() {
    return build(Collections.singletonList(ImmutableBitSet.range(keys.size())));
  }

  /** Builds the aggregate with grouping sets, which count the keys from 0. */
  RelNode build(List<ImmutableBitSet> sets) {
    RelNode source = columns.isEmpty() ? input : Projections.of(input, columns);
    ImmutableBitSet all = ImmutableBitSet.range(keys.size());
    if (functions.isEmpty() && ignoresJoinedAggregate(source)) {
      // Hive makes a semi join of such a DISTINCT, and fails if its keys then turn out unique.
      List<AggregateCall> unused = Collections.singletonList(AggregateCalls.countRows(source));
      return Projections.of(AggregateCalls.group(source, all, sets, unused), keys());
    }
    return AggregateCalls.group(source, all, sets, functions);
  }

  /** Returns whether a plan joins with an aggregate, and selects none of its columns. */
  private static boolean ignoresJoinedAggregate(RelNode plan) {
    RelNode core = Terms.core(plan);
    if (!(core instanceof Join) || !((Join) core).getJoinType().projectsRight()) {
      return false;
    }
    ImmutableBitSet read = ImmutableBitSet.range(Subplans.width(plan));
    for (RelNode rel = Plans.unwrap(plan); !rel.equals(core); rel = Plans.input(rel, 0)) {
      if (rel instanceof Project) {
        read = Expressions.columns(Terms.pick(read, Plans.expressions(rel)));
      }
    }
    ImmutableBitSet left = ImmutableBitSet.range(Subplans.width(core.getInput(0)));
    RelNode ignored = core.getInput(read.intersects(left) ? 1 : 0);
    return (left.contains(read) || !read.intersects(left))
        && Terms.core(ignored) instanceof Aggregate;
  }
}
