package io.propolis.rules.predicate;

import io.propolis.api.plan.Calls;
import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.Inlining;
import io.propolis.api.plan.JoinKeys;
import io.propolis.api.plan.Joins;
import io.propolis.api.plan.Subplans;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Works out which rows of a join's input can make a difference. Sides are 0 for left, 1 for right.
 */
final class JoinSides {
  /** A condition may grow to this many nodes on its way through outer joins. */
  private static final double SMALL_CONDITION = 100;

  private JoinSides() {}

  static ImmutableBitSet columns(Join join, int side) {
    int start = start(join, side);
    return ImmutableBitSet.range(start, start + Subplans.width(join.getInput(side)));
  }

  static int start(Join join, int side) {
    return side * Subplans.width(join.getLeft());
  }

  /** Returns what holds for an input's row if a pair that matches passes a condition. */
  static RexNode whenMatched(Join join, int side, RexNode condition) {
    JoinKeys keys = new JoinKeys(join);
    Map<Integer, RexNode> twins = new HashMap<>();
    for (int other : keys.of(1 - side)) {
      keys.equalColumn(1 - side, other)
          .ifPresent(
              own ->
                  twins.put(
                      start(join, 1 - side) + other,
                      new RexInputRef(
                          start(join, side) + own, Subplans.typeOf(join.getInput(side), own))));
    }
    return onInput(
        join,
        side,
        Expressions.substitute(condition, column -> twins.getOrDefault(column.getIndex(), column)));
  }

  /**
   * Returns what holds for an input's row if it matters to a filter above the join. It matters if
   * it passes with a partner; if it passes padded; or if it keeps a partner from passing padded.
   */
  static RexNode underFilter(Join join, int side, RexNode condition) {
    Calls calls = new Calls(join);
    boolean isOutput = side == 0 || join.getJoinType().projectsRight();
    if (!isOutput) {
      return calls.bool(true);
    }
    RexNode blocks =
        Joins.preserves(join.getJoinType(), 1 - side)
            ? whenMatched(join, side, padded(join, side, condition))
            : calls.bool(false);
    if (blocks.isAlwaysTrue()) {
      return blocks;
    }
    RexNode passesPadded =
        Joins.preserves(join.getJoinType(), side)
            ? onInput(join, side, padded(join, 1 - side, condition))
            : calls.bool(false);
    RexNode exact = anyOf(calls, whenMatched(join, side, condition), passesPadded, blocks);
    double room = Math.max(SMALL_CONDITION, Inlining.size(condition));
    if (!join.getJoinType().isOuterJoin() || Inlining.size(exact) <= room) {
      return exact;
    }
    // Case by case, the condition would double at each outer join. This holds whatever the partner.
    RexNode loose = anyOf(calls, onInput(join, side, condition), blocks);
    return Inlining.size(loose) <= room ? loose : calls.bool(true);
  }

  private static RexNode anyOf(Calls calls, RexNode... cases) {
    return Comparisons.anyOf(calls, Arrays.asList(cases));
  }

  private static RexNode padded(Join join, int side, RexNode condition) {
    ImmutableBitSet padding = columns(join, side);
    Calls calls = new Calls(join);
    return Expressions.substitute(
        condition,
        column -> padding.get(column.getIndex()) ? calls.nullOf(column.getType()) : column);
  }

  /** The references get the input's types, which an outer join has made nullable. */
  private static RexNode onInput(Join join, int side, RexNode condition) {
    RelDataType input = join.getInput(side).getRowType();
    return Expressions.substitute(
        Implication.of(join, condition, columns(join, side)),
        column -> RexInputRef.of(column.getIndex() - start(join, side), input));
  }
}
