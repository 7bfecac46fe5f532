package io.propolis.cli.fuzz.sql;

import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A typed scalar, aggregate or window expression. */
public sealed interface Expr extends Node {
  Type type();

  /** Returns the text to use inside an operator: in parentheses where precedence could bite. */
  default String operandSql(Dialect dialect) {
    return sql(dialect);
  }

  /** A column of a table or subquery in scope. */
  record Ref(String alias, String name, Type type) implements Expr {
    @Override
    public String sql(Dialect dialect) {
      return alias + "." + name;
    }

    @Override
    public Node mapChildren(UnaryOperator<Node> function) {
      return this;
    }
  }

  /** A constant, held as text that needs no escaping; a null value is SQL's NULL. */
  record Literal(Type type, @Nullable String value) implements Expr {
    public static final Literal TRUE = new Literal(Type.BOOLEAN, "true");

    public static Literal of(int value) {
      return new Literal(Type.INT, Integer.toString(value));
    }

    @Override
    public String sql(Dialect dialect) {
      if (type.isCollection()) {
        return CollectionLiteral.sql(type, value, dialect);
      }
      if (value == null) {
        return "CAST(NULL AS " + type.sql(dialect) + ")";
      }
      return switch (type) {
        case STRING, VARCHAR, CHAR -> "'" + value + "'";
        case DATE, TIMESTAMP -> type.sql() + " '" + value + "'";
        case DOUBLE, ZONED, BINARY -> "CAST('" + value + "' AS " + type.sql(dialect) + ")";
        default -> value;
      };
    }

    @Override
    public Node mapChildren(UnaryOperator<Node> function) {
      return this;
    }
  }

  /** An operator or function applied to arguments. */
  record Call(Operator operator, Type type, List<Expr> arguments) implements Expr {
    @Override
    public String sql(Dialect dialect) {
      return operator.format(dialect, arguments);
    }

    @Override
    public String operandSql(Dialect dialect) {
      return operator.needsParentheses(dialect) ? "(" + sql(dialect) + ")" : sql(dialect);
    }

    @Override
    public Node mapChildren(UnaryOperator<Node> function) {
      return new Call(operator, type, Node.mapAll(arguments, Expr.class, function));
    }
  }

  /** A window function; the frame is SQL text, or empty for the default frame. */
  record Over(Call function, List<Expr> partition, List<SortKey> order, String frame)
      implements Expr {
    @Override
    public Type type() {
      return function.type();
    }

    @Override
    public String sql(Dialect dialect) {
      String window =
          (partition.isEmpty() ? "" : "PARTITION BY " + Node.commaSeparated(partition, dialect))
              + (order.isEmpty() ? "" : " ORDER BY " + Node.commaSeparated(order, dialect))
              + (" " + frame);
      return function.sql(dialect) + " OVER (" + window.strip() + ")";
    }

    @Override
    public Node mapChildren(UnaryOperator<Node> mapper) {
      return new Over(
          (Call) function.mapChildren(mapper),
          Node.mapAll(partition, Expr.class, mapper),
          Node.mapAll(order, SortKey.class, mapper),
          frame);
    }
  }

  /** A query used as a value, or as the operand of IN or EXISTS. */
  record Subquery(Query query) implements Expr {
    @Override
    public Type type() {
      return query.items().get(0).value().type();
    }

    @Override
    public String sql(Dialect dialect) {
      return Query.nested(query, dialect);
    }

    @Override
    public Node mapChildren(UnaryOperator<Node> function) {
      return new Subquery((Query) function.apply(query));
    }
  }
}
