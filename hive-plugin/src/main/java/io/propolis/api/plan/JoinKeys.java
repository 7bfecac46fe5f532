package io.propolis.api.plan;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.ImmutableBitSet;

/** The equalities between a column of one input of a join and a column of the other. */
public final class JoinKeys {
  /** The left columns. */
  public final List<Integer> left = new ArrayList<>();

  /** The right columns, in the same order, counted from the right input's first. */
  public final List<Integer> right = new ArrayList<>();

  /** The other conjuncts, null-safe equalities among them. */
  public final List<RexNode> rest = new ArrayList<>();

  /** Splits a join's condition. */
  public JoinKeys(Join join) {
    int width = Subplans.width(join.getLeft());
    for (RexNode conjunct : RelOptUtil.conjunctions(join.getCondition())) {
      List<RexNode> operands =
          operands(conjunct, width).orElse(Collections.singletonList(conjunct));
      if (conjunct.isA(SqlKind.EQUALS)
          && operands.stream().allMatch(RexInputRef.class::isInstance)) {
        left.add(((RexInputRef) operands.get(0)).getIndex());
        right.add(((RexInputRef) operands.get(1)).getIndex());
      } else {
        rest.add(conjunct);
      }
    }
  }

  /**
   * Reads an {@code =} or {@code <=>} between a value of the left input and one of the right.
   *
   * @param conjunct a part of a join's condition
   * @param leftWidth the number of left columns
   * @return the left value and then the right one, each on the columns of its own input
   */
  public static Optional<List<RexNode>> operands(RexNode conjunct, int leftWidth) {
    if (conjunct.isA(SqlKind.EQUALS) || conjunct.isA(SqlKind.IS_NOT_DISTINCT_FROM)) {
      List<RexNode> operands = ((RexCall) conjunct).getOperands();
      for (int first = 0; first < 2; first++) {
        ImmutableBitSet read = Expressions.columns(operands.get(first));
        RexNode other = operands.get(1 - first);
        if (!read.isEmpty()
            && read.length() <= leftWidth
            && Expressions.columns(other).nextSetBit(0) >= leftWidth) {
          return Optional.of(Arrays.asList(operands.get(first), RexUtil.shift(other, -leftWidth)));
        }
      }
    }
    return Optional.empty();
  }

  /** Returns the keys of the left input for 0, and of the right for 1. */
  public List<Integer> of(int side) {
    return side == 0 ? left : right;
  }

  /**
   * Finds a column of a join's output in one of its inputs: the column itself or, for an inner
   * join, one that always holds the very same value.
   */
  public static OptionalInt positionIn(Join join, int side, int column) {
    int width = Subplans.width(join.getLeft());
    int home = column < width ? 0 : 1;
    int own = column - home * width;
    if (home == side) {
      return OptionalInt.of(own);
    }
    RelDataType type = Subplans.typeOf(join, column);
    if (join.getJoinType() != JoinRelType.INNER || !Expressions.hasExactEquality(type)) {
      return OptionalInt.empty();
    }
    JoinKeys keys = new JoinKeys(join);
    return IntStream.range(0, keys.left.size())
        .filter(i -> keys.of(home).get(i) == own)
        .map(keys.of(side)::get)
        .filter(
            twin ->
                SqlTypeUtil.equalSansNullability(
                    join.getCluster().getTypeFactory(),
                    type,
                    Subplans.typeOf(join.getInput(side), twin)))
        .findFirst();
  }
}
