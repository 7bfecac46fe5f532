package io.propolis.rules.predicate;

import io.propolis.rules.common.Calls;
import io.propolis.rules.common.Expressions;
import io.propolis.rules.common.JoinKeys;
import io.propolis.rules.common.Subplans;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Works out which rows of a join's input can make a difference. Sides are 0 for left, 1 for right.
 */
final class JoinSides {
  private JoinSides() {}

  /** Returns whether an input's rows that match nothing still come out. */
  static boolean isPreserved(Join join, int side) {
    JoinRelType type = join.getJoinType();
    return side == 0
        ? type.generatesNullsOnRight() || type == JoinRelType.ANTI
        : type.generatesNullsOnLeft();
  }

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
    for (int i = 0; i < keys.left.size(); i++) {
      RelDataType type = Subplans.typeOf(join.getInput(side), keys.of(side).get(i));
      RexNode own = new RexInputRef(start(join, side) + keys.of(side).get(i), type);
      RelDataType other = Subplans.typeOf(join.getInput(1 - side), keys.of(1 - side).get(i));
      if (Expressions.hasExactEquality(type) && new Calls(join).hasType(own, other)) {
        twins.put(start(join, 1 - side) + keys.of(1 - side).get(i), own);
      }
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
    List<RexNode> cases = new ArrayList<>();
    cases.add(whenMatched(join, side, condition));
    if (isPreserved(join, side)) {
      cases.add(onInput(join, side, padded(join, 1 - side, condition)));
    }
    if (isPreserved(join, 1 - side)) {
      cases.add(whenMatched(join, side, padded(join, side, condition)));
    }
    return Comparisons.anyOf(calls, cases);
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
