package io.propolis.cli.fuzz.sql;

import java.util.function.UnaryOperator;

/** One column of a select list. Hive names one whose name is empty. */
public record Item(Expr value, String name) implements Node {
  @Override
  public String sql(Dialect dialect) {
    return value.operandSql(dialect) + (name.isEmpty() ? "" : " AS " + name);
  }

  @Override
  public Node mapChildren(UnaryOperator<Node> function) {
    return new Item((Expr) function.apply(value), name);
  }
}
