package io.propolis.cli.fuzz.sql;

import static java.util.stream.Collectors.joining;

import io.propolis.cli.fuzz.sql.Source.Derived.Place;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A SELECT, some of its rows, or a set operation over two queries. */
public sealed interface Query extends Node permits Select, Query.SetOperation, Query.AnyRows {
  /** Returns the output columns. */
  List<Item> items();

  /** Returns the whole statement: the query, after a WITH clause for its named subqueries. */
  default String statement(Dialect dialect) {
    return withClause(dialect) + sql(dialect);
  }

  /** Returns the WITH clause and a line break, or nothing. DuckDB gets the views there too. */
  default String withClause(Dialect dialect) {
    String definitions =
        namedSubqueries()
            .filter(derived -> dialect == Dialect.DUCKDB || derived.place() == Place.WITH_CLAUSE)
            .map(derived -> derived.name() + " AS " + nested(derived.query(), dialect))
            .distinct()
            .collect(joining(",\n"));
    return definitions.isEmpty() ? "" : "WITH " + definitions + "\n";
  }

  /** Returns the text of each view that Hive needs for the query, by name, in order of creation. */
  default Map<String, String> views() {
    Map<String, String> views = new LinkedHashMap<>();
    namedSubqueries()
        .filter(derived -> derived.place() == Place.VIEW)
        .forEach(derived -> views.put(derived.name(), derived.query().statement(Dialect.HIVE)));
    return views;
  }

  private Stream<Source.Derived> namedSubqueries() {
    // A subquery is smaller than any that contains it, so size gives the order of definition.
    return descendants(Source.Derived.class)
        .filter(derived -> derived.place() != Place.INLINE)
        .sorted(Comparator.comparingLong(derived -> derived.descendants().count()));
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

  /**
   * A LIMIT with no ORDER BY. What reads it must come to the same result for any choice of rows.
   */
  record AnyRows(Query query, int count) implements Query {
    @Override
    public List<Item> items() {
      return query.items();
    }

    @Override
    public String sql(Dialect dialect) {
      return query.sql(dialect) + "\nLIMIT " + count;
    }

    @Override
    public Node mapChildren(UnaryOperator<Node> function) {
      return new AnyRows((Query) function.apply(query), count);
    }
  }
}
