package io.propolis.sandbox.fuzz.sql;

import static java.util.stream.Collectors.joining;

import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;

/** A SELECT, or a set operation over two queries. */
public sealed interface Query extends Node permits Select, Query.SetOperation {
  /** Returns the output columns. */
  List<Item> items();

  /** Returns the whole statement: the query, after a WITH clause for its named subqueries. */
  default String statement(Dialect dialect) {
    // A subquery is smaller than any that contains it, so size gives the order of definition.
    String definitions =
        descendants(Source.Derived.class)
            .filter(Source.Derived::named)
            .sorted(Comparator.comparingLong(derived -> derived.descendants().count()))
            .map(derived -> derived.name() + " AS " + nested(derived.query(), dialect))
            .distinct()
            .collect(joining(",\n"));
    return definitions.isEmpty() ? sql(dialect) : "WITH " + definitions + "\n" + sql(dialect);
  }

  /** Returns the names of the tables that the query reads. */
  default List<String> tableNames() {
    return descendants(Source.Scan.class).map(Source.Scan::table).distinct().toList();
  }

  static String nested(Query query, Dialect dialect) {
    return "(\n" + query.sql(dialect).indent(2).stripTrailing() + ")";
  }

  /** UNION, INTERSECT or EXCEPT; the keyword includes ALL where that is meant. */
  record SetOperation(String keyword, Query left, Query right) implements Query {
    @Override
    public List<Item> items() {
      return left.items();
    }

    @Override
    public String sql(Dialect dialect) {
      return operand(left, dialect) + "\n" + keyword + "\n" + operand(right, dialect);
    }

    private static String operand(Query query, Dialect dialect) {
      boolean plain = query instanceof Select select && select.limit() == Select.NO_LIMIT;
      return plain ? query.sql(dialect) : nested(query, dialect);
    }

    @Override
    public Node mapChildren(UnaryOperator<Node> function) {
      return new SetOperation(keyword, (Query) function.apply(left), (Query) function.apply(right));
    }
  }
}
