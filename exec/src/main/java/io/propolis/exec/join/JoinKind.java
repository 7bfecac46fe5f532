package io.propolis.exec.join;

/** Which rows a join returns. Side 0 is its left input, and side 1 its right. */
public enum JoinKind {
  INNER,
  LEFT,
  RIGHT,
  FULL,
  SEMI,
  ANTI;

  public boolean returnsPairs() {
    return this != SEMI && this != ANTI;
  }

  /** Returns whether a row of a side comes out if it has no partner. */
  public boolean preserves(int side) {
    return this == FULL || (side == 0 ? this == LEFT || this == ANTI : this == RIGHT);
  }

  /** Returns whether one task must know if a row of a side has any partner, and so meet them all. */
  public boolean tracks(int side) {
    return preserves(side) || (this == SEMI && side == 0);
  }
}
