package io.propolis.rules.aggregate;

import io.propolis.api.Verdict;
import io.propolis.api.plan.AggregateCalls;
import io.propolis.api.plan.Calls;
import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.Subplans;
import io.propolis.rules.common.StringOrder;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.calcite.util.Pair;

/**
 * An aggregate as two: a partial one at the end of a path below it, and a final one in its place.
 *
 * <p>An argument that the end can compute alone is aggregated there. Every other column of the end
 * that is read above it becomes a key of the partial aggregate. So the rows of one partial group
 * all pass the same filters, meet the same partners and fall into the same final groups, and one
 * row can go up for all of them. A sum or count of anything else is weighted by how many they were.
 */
final class TwoStages {
  /** Hive gives up the scale of a product that grows too long, but never its first six digits. */
  private static final int SAFE_SCALE = 6;

  final Aggregate aggregate;
  final Path path;

  /** The keys of the partial aggregate, among the columns of the path's end. */
  final ImmutableBitSet partialKeys;

  private final Calls calls;
  private final int topWidth;
  private final List<RexNode> finalKeys;

  /** For each call, its new arguments. They number the partial results after the top's columns. */
  private final List<List<RexNode>> arguments = new ArrayList<>();

  private final List<Pair<String, List<RexNode>>> partials = new ArrayList<>();
  private final ImmutableBitSet wanted;
  private final boolean countsCopyOfKey;
  private boolean weighsExactly = true;

  /**
   * Plans the two stages.
   *
   * @param top where the path starts
   * @param values the aggregate's input columns, as expressions on those of the top
   */
  TwoStages(Aggregate aggregate, List<RexNode> values, RelNode top, Path path) {
    this.aggregate = aggregate;
    this.path = path;
    calls = new Calls(aggregate);
    topWidth = Subplans.width(top);
    finalKeys = Terms.pick(aggregate.getGroupSet(), values);
    // The copy would become the key itself, which is NULL in a subtotal.
    ImmutableBitSet distinct =
        AggregateCalls.distinctArguments(aggregate).except(aggregate.getGroupSet());
    countsCopyOfKey =
        !Aggregate.isSimple(aggregate)
            && !Collections.disjoint(finalKeys, Terms.pick(distinct, values));
    List<RexNode> read = new ArrayList<>(finalKeys);
    for (AggregateCall call : aggregate.getAggCallList()) {
      List<RexNode> old = Terms.pick(call.getArgList(), values);
      List<RexNode> fresh = hasPartials(call) ? Collections.singletonList(split(call, old)) : old;
      arguments.add(fresh);
      read.addAll(fresh);
    }
    wanted = Expressions.columns(read).intersect(ImmutableBitSet.range(topWidth));
    partialKeys = path.needed(wanted);
  }

  /** Tests that each call can be computed from partial results, or ignores duplicates. */
  static Verdict canSplit(Aggregate aggregate) {
    for (AggregateCall call : aggregate.getAggCallList()) {
      if (!hasPartials(call) && !AggregateCalls.ignoresDuplicates(call)) {
        return Verdict.no(AggregateCalls.nameOf(call) + " cannot be computed in two stages");
      }
      if (hasPartials(call)
          && AggregateCalls.nameOf(call).equals("sum")
          && !AggregateCalls.hasRoomToSum(
              Subplans.typeOf(aggregate.getInput(), call.getArgList().get(0)))) {
        return Verdict.no("a partial sum could overflow");
      }
    }
    return Verdict.require(
        StringOrder.canMove(aggregate),
        "MIN or MAX would order the strings of this format differently");
  }

  /** Returns whether the call is MIN, MAX, or a SUM or COUNT without DISTINCT. */
  static boolean hasPartials(AggregateCall call) {
    return AggregateCalls.isExtremum(call)
        || (AggregateCalls.isTotal(call) && !call.isDistinct() && call.getArgList().size() <= 1);
  }

  Verdict correct() {
    return canSplit(aggregate)
        .and(path::isDeterministic, "an expression on the way is not deterministic")
        .and(() -> !partialKeys.isEmpty(), "the partial aggregate would turn no rows into one")
        .and(
            () -> Terms.groupExactly(keyColumns()),
            "a key would be floating-point or of a nested type")
        .and(() -> !countsCopyOfKey, "a DISTINCT argument is a copy of a key of grouping sets")
        .and(() -> weighsExactly, "a sum cannot be multiplied by a count exactly");
  }

  private List<RexNode> keyColumns() {
    return Terms.pick(partialKeys, Calls.columnsOf(path.end));
  }

  private RexNode split(AggregateCall call, List<RexNode> old) {
    return old.isEmpty() ? weight() : split(call, old.get(0), old.get(0).getType());
  }

  /** Returns the call's result over a value, for the rows that one row at the top stands for. */
  private RexNode split(AggregateCall call, RexNode value, RelDataType argumentType) {
    if (RexUtil.isNullLiteral(value, true)) {
      return calls.nullOf(call.getType());
    }
    Optional<RexNode> own = path.trace(value).filter(Expressions::isMovable);
    if (own.isPresent() && !Expressions.columns(value).isEmpty()) {
      List<RexNode> argument = Collections.singletonList(calls.cast(own.get(), argumentType));
      return partial(AggregateCalls.nameOf(call), argument, call.getType());
    }
    if (value.isA(SqlKind.CASE)) {
      List<RexNode> operands = new ArrayList<>(((RexCall) value).getOperands());
      for (int i = 0; i < operands.size(); i++) {
        if (i % 2 == 1 || i == operands.size() - 1) {
          operands.set(i, split(call, operands.get(i), argumentType));
        }
      }
      return ((RexCall) value).clone(calls.nullOf(call.getType()).getType(), operands);
    }
    return weighted(call, calls.cast(value, argumentType));
  }

  private RexNode weighted(AggregateCall call, RexNode value) {
    RelDataType type = call.getType();
    if (AggregateCalls.isExtremum(call)) {
      return value;
    }
    if (AggregateCalls.nameOf(call).equals("count")) {
      return value instanceof RexLiteral
          ? weight()
          : calls.caseWhen(calls.isNotNull(value), weight(), calls.nullOf(type));
    }
    if (!SqlTypeUtil.isNumeric(value.getType())
        || (SqlTypeUtil.isDecimal(type) && type.getScale() > SAFE_SCALE)) {
      weighsExactly = false;
      return calls.nullOf(type);
    }
    if (isZero(value)) {
      return calls.cast(value, type);
    }
    // Integers are widened first, so that the product wraps around just as the sum would.
    RexNode term = SqlTypeUtil.isDecimal(type) ? value : calls.cast(value, type);
    return calls.cast(calls.call("*", term, weight()), type);
  }

  private static boolean isZero(RexNode value) {
    BigDecimal number =
        value instanceof RexLiteral ? ((RexLiteral) value).getValueAs(BigDecimal.class) : null;
    return number != null && number.signum() == 0;
  }

  /** Returns how many rows one row at the top stands for. A padded row stands for itself. */
  private RexNode weight() {
    RexNode count = partial("count", Collections.emptyList(), calls.type(SqlTypeName.BIGINT));
    return path.pads() ? calls.call("coalesce", count, calls.bigint(1)) : count;
  }

  private RexNode partial(String name, List<RexNode> values, RelDataType type) {
    int position = Terms.register(partials, Pair.of(name, values));
    return new RexInputRef(topWidth + position, calls.nullOf(type).getType());
  }

  /** Builds what replaces the aggregate. */
  RelNode build() {
    Remapped top = path.replaceEnd(wanted, partialStage());
    Grouping grouping = new Grouping(top.plan, Terms.map(finalKeys, top::apply));
    List<RexNode> results = grouping.keys();
    for (int i = 0; i < arguments.size(); i++) {
      AggregateCall call = aggregate.getAggCallList().get(i);
      List<RexNode> values = Terms.map(arguments.get(i), top::apply);
      results.add(
          hasPartials(call) ? grouping.merge(call, values.get(0)) : grouping.addLike(call, values));
    }
    List<ImmutableBitSet> sets =
        Terms.map(aggregate.getGroupSets(), set -> Terms.positions(set, aggregate.getGroupSet()));
    return Calls.conform(grouping.build(sets), results, aggregate.getRowType());
  }

  private Remapped partialStage() {
    Grouping grouping = new Grouping(path.end, keyColumns());
    List<Integer> origins = new ArrayList<>(partialKeys.asList());
    for (int i = 0; i < partials.size(); i++) {
      grouping.add(partials.get(i).left, partials.get(i).right);
      origins.add(Subplans.width(path.end) + i);
    }
    return new Remapped(grouping.build(), origins);
  }
}
