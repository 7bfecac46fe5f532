package io.propolis.api.plan;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexNode;

/** The keys of a join: the equalities between a value of one input and a value of the other. */
public final class JoinKeys {
  /** All keys, the null-safe and the computed ones too. */
  public final List<Comparison> all = new ArrayList<>();

  /** The plain keys, which are an {@code =} between two bare columns. */
  public final List<Comparison> plain = new ArrayList<>();

  /** The left columns of the plain keys. */
  public final List<Integer> left = new ArrayList<>();

  /** Their right columns, in the same order, counted from the right input's first. */
  public final List<Integer> right = new ArrayList<>();

  /** The conjuncts that are not plain keys. */
  public final List<RexNode> rest = new ArrayList<>();

  /** Splits a join's condition. */
  public JoinKeys(Join join) {
    this(RelOptUtil.conjunctions(join.getCondition()), Subplans.width(join.getLeft()));
  }

  /** Splits the conjuncts of a condition, given the number of left columns. */
  public JoinKeys(List<RexNode> conjuncts, int leftWidth) {
    for (RexNode conjunct : conjuncts) {
      Optional<Comparison> key = keyOf(conjunct, leftWidth);
      key.ifPresent(all::add);
      if (key.isPresent() && key.get().isBare() && !key.get().isNullSafe()) {
        plain.add(key.get());
        left.add(key.get().column(0));
        right.add(key.get().column(1));
      } else {
        rest.add(conjunct);
      }
    }
  }

  /** Reads one conjunct as a key, given the number of left columns. */
  public static Optional<Comparison> keyOf(RexNode conjunct, int leftWidth) {
    return Comparison.of(conjunct, leftWidth).filter(Comparison::isEquality);
  }

  /** Returns the left and the right value of a key, each on the columns of its own input. */
  public static Optional<List<RexNode>> operands(RexNode conjunct, int leftWidth) {
    return keyOf(conjunct, leftWidth).map(key -> Arrays.asList(key.value(0), key.value(1)));
  }

  /** Returns the columns of the plain keys: of the left input for 0, and of the right for 1. */
  public List<Integer> of(int side) {
    return side == 0 ? left : right;
  }

  /**
   * Given a column of one side, finds a column of the other side that holds the very same value in
   * every pair of rows that match.
   */
  public OptionalInt equalColumn(int side, int column) {
    return plain.stream()
        .filter(key -> key.column(side) == column)
        .filter(
            key -> Expressions.areInterchangeable(key.value(0).getType(), key.value(1).getType()))
        .mapToInt(key -> key.column(1 - side))
        .findFirst();
  }

  /**
   * Finds a column of a join's output in one of its inputs: the column itself or, for an inner
   * join, its {@link #equalColumn}.
   */
  public static OptionalInt positionIn(Join join, int side, int column) {
    int width = Subplans.width(join.getLeft());
    int home = column < width ? 0 : 1;
    int own = column - home * width;
    if (home == side) {
      return OptionalInt.of(own);
    }
    return join.getJoinType() == JoinRelType.INNER
        ? new JoinKeys(join).equalColumn(home, own)
        : OptionalInt.empty();
  }
}
