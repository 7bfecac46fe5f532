package io.propolis.cli.fuzz.sql;

import static java.util.stream.Collectors.joining;

import io.propolis.cli.fuzz.sql.Expr.Literal;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * One SELECT block. A WHERE or HAVING that is the constant TRUE is not written. A limit always
 * comes with an ORDER BY on every output column, so it cannot cut through distinguishable ties.
 */
public record Select(
    boolean distinct,
    List<Item> items,
    Source from,
    Expr where,
    Grouping grouping,
    Expr having,
    int limit)
    implements Query {
  public static final int NO_LIMIT = -1;

  public static Select of(List<Item> items, Source from) {
    return new Select(false, items, from, Literal.TRUE, Grouping.NONE, Literal.TRUE, NO_LIMIT);
  }

  public Select withDistinct(boolean value) {
    return new Select(value, items, from, where, grouping, having, limit);
  }

  public Select withItems(List<Item> value) {
    return new Select(distinct, value, from, where, grouping, having, limit);
  }

  /** Leaves the naming of computed columns to Hive, unless an ORDER BY needs their names. */
  public Select withoutAliases() {
    return limit != NO_LIMIT
        ? this
        : withItems(
            items.stream()
                .map(item -> item.value() instanceof Expr.Ref ? item : new Item(item.value(), ""))
                .toList());
  }

  public Select withWhere(Expr value) {
    return new Select(distinct, items, from, value, grouping, having, limit);
  }

  public Select withGrouping(Grouping value) {
    return new Select(distinct, items, from, where, value, having, limit);
  }

  public Select withHaving(Expr value) {
    return new Select(distinct, items, from, where, grouping, value, limit);
  }

  public Select withLimit(int value) {
    return new Select(distinct, items, from, where, grouping, having, value);
  }

  @Override
  public String sql(Dialect dialect) {
    UnaryOperator<Node> result = dialect == Dialect.HIVE ? it -> it : grouping::asHiveSeesKeys;
    return (distinct ? "SELECT DISTINCT " : "SELECT ")
        + Node.commaSeparated(Node.mapAll(items, Item.class, result), dialect)
        + ("\nFROM " + from.sql(dialect))
        + (where.equals(Literal.TRUE) ? "" : "\nWHERE " + where.sql(dialect))
        + (grouping.keys().isEmpty() ? "" : "\nGROUP BY " + grouping.sql(dialect))
        + (having.equals(Literal.TRUE) ? "" : "\nHAVING " + result.apply(having).sql(dialect))
        + (limit == NO_LIMIT ? "" : "\nORDER BY " + totalOrder() + " LIMIT " + limit);
  }

  private String totalOrder() {
    return items.stream().map(item -> item.name() + " NULLS LAST").collect(joining(", "));
  }

  @Override
  public Node mapChildren(UnaryOperator<Node> function) {
    return new Select(
        distinct,
        Node.mapAll(items, Item.class, function),
        (Source) function.apply(from),
        (Expr) function.apply(where),
        (Grouping) function.apply(grouping),
        (Expr) function.apply(having),
        limit);
  }
}
