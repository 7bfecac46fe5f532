package io.propolis.cli.fuzz.sql;

import java.util.function.UnaryOperator;

/** One key of a window's ORDER BY. */
public record SortKey(Expr value, Direction direction) implements Node {
  /** The first two leave the place of NULLs to Hive, which sorts them as the largest value. */
  public enum Direction {
    ASC("ASC NULLS LAST"),
    DESC("DESC NULLS FIRST"),
    ASC_NULLS_FIRST("ASC NULLS FIRST"),
    DESC_NULLS_LAST("DESC NULLS LAST");

    private final String spelledOut;

    Direction(String spelledOut) {
      this.spelledOut = spelledOut;
    }
  }

  @Override
  public String sql(Dialect dialect) {
    return value.sql(dialect)
        + " "
        + dialect.choose(direction.name().replace('_', ' '), direction.spelledOut);
  }

  @Override
  public Node mapChildren(UnaryOperator<Node> function) {
    return new SortKey((Expr) function.apply(value), direction);
  }
}
