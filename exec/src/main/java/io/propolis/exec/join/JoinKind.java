package io.propolis.exec.join;

import java.util.Arrays;
import java.util.Optional;
import org.apache.hadoop.hive.ql.plan.JoinCondDesc;
import org.apache.hadoop.hive.ql.plan.JoinDesc;

/** Which rows a join returns. Side 0 is its left input, and side 1 its right. */
public enum JoinKind {
  INNER,
  LEFT,
  RIGHT,
  FULL,
  SEMI,
  ANTI,

  /** The right rows that have no partner. No plan has it, but a part of an outer join may. */
  RIGHT_ANTI;

  /** Reads the kind of one of Hive's joins, if that has two inputs, in their own order. */
  public static Optional<JoinKind> of(JoinDesc join) {
    JoinCondDesc[] conditions = join.getConds();
    if (conditions.length != 1
        || conditions[0].getLeft() != 0
        || !Arrays.equals(join.getTagOrder(), new Byte[] {0, 1})) {
      return Optional.empty();
    }
    switch (conditions[0].getType()) {
      case JoinDesc.INNER_JOIN:
        return Optional.of(INNER);
      case JoinDesc.LEFT_OUTER_JOIN:
        return Optional.of(LEFT);
      case JoinDesc.RIGHT_OUTER_JOIN:
        return Optional.of(RIGHT);
      case JoinDesc.FULL_OUTER_JOIN:
        return Optional.of(FULL);
      case JoinDesc.LEFT_SEMI_JOIN:
        return Optional.of(SEMI);
      case JoinDesc.ANTI_JOIN:
        return Optional.of(ANTI);
      default:
        return Optional.empty();
    }
  }

  public boolean returnsPairs() {
    return this != SEMI && this != ANTI && this != RIGHT_ANTI;
  }

  /** Returns whether a row of a side comes out if it has no partner. */
  public boolean preserves(int side) {
    return this == FULL
        || (side == 0 ? this == LEFT || this == ANTI : this == RIGHT || this == RIGHT_ANTI);
  }

  /**
   * Returns whether one task must know if a row of a side has any partner, and so meet them all.
   */
  public boolean tracks(int side) {
    return preserves(side) || (this == SEMI && side == 0);
  }

  /** Returns what is left of an outer join without the rows of a side that have no partner. */
  public JoinKind withoutUnmatched(int side) {
    return !preserves(1 - side) ? INNER : side == 0 ? RIGHT : LEFT;
  }

  /** Returns the join that gives just those rows. */
  public static JoinKind unmatched(int side) {
    return side == 0 ? ANTI : RIGHT_ANTI;
  }
}
