package io.propolis.cli.fuzz.sql;

import io.propolis.cli.fuzz.sql.Expr.Ref;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** What follows FROM. */
public sealed interface Source extends Node {
  /** Returns the columns in scope above this source, those that make good keys first. */
  List<Ref> columns();

  /** A table under an alias. */
  record Scan(String table, String alias, List<Ref> columns) implements Source {
    @Override
    public String sql(Dialect dialect) {
      return table + " " + alias;
    }

    @Override
    public Node mapChildren(UnaryOperator<Node> function) {
      return this;
    }
  }

  /** An uncorrelated subquery. */
  record Derived(Query query, String alias, Place place) implements Source {
    /** Where the subquery's text goes. */
    public enum Place {
      INLINE,
      WITH_CLAUSE,
      VIEW
    }

    @Override
    public List<Ref> columns() {
      return query.items().stream()
          .map(item -> new Ref(alias, item.name(), item.value().type()))
          .toList();
    }

    /** The name comes from the text, so that equal subqueries share one definition. */
    String name() {
      return (place == Place.VIEW ? "v" : "w")
          + Integer.toUnsignedString(query.sql(Dialect.HIVE).hashCode(), 36)
          + "_";
    }

    @Override
    public String sql(Dialect dialect) {
      return (place == Place.INLINE ? Query.nested(query, dialect) : name()) + " " + alias;
    }

    @Override
    public Node mapChildren(UnaryOperator<Node> function) {
      return new Derived((Query) function.apply(query), alias, place);
    }
  }

  /** A join. Joins nest to the left only, as Hive's grammar has it. */
  record Join(Kind kind, Source left, Source right, Expr on) implements Source {
    /** The join types. An anti join has no syntax in HiveQL. */
    public enum Kind {
      INNER,
      LEFT,
      RIGHT,
      FULL,
      SEMI
    }

    @Override
    public List<Ref> columns() {
      return kind == Kind.SEMI
          ? left.columns()
          : Stream.concat(left.columns().stream(), right.columns().stream()).toList();
    }

    @Override
    public String sql(Dialect dialect) {
      if (kind == Kind.INNER && on.equals(Expr.Literal.TRUE)) {
        return left.sql(dialect) + "\nCROSS JOIN " + right.sql(dialect);
      }
      String prefix = kind == Kind.SEMI ? dialect.choose("LEFT ", "") : "";
      return "%s\n%s%s JOIN %s ON %s"
          .formatted(left.sql(dialect), prefix, kind, right.sql(dialect), on.sql(dialect));
    }

    @Override
    public Node mapChildren(UnaryOperator<Node> function) {
      return new Join(
          kind,
          (Source) function.apply(left),
          (Source) function.apply(right),
          (Expr) function.apply(on));
    }
  }

  /** A lateral view that gives one row for each element of an array. */
  record Explode(Source input, Expr array, boolean outer, Ref element) implements Source {
    @Override
    public List<Ref> columns() {
      return Stream.concat(Stream.of(element), input.columns().stream()).toList();
    }

    @Override
    public String sql(Dialect dialect) {
      String elements = array.sql(dialect);
      String view =
          dialect == Dialect.HIVE
              ? "LATERAL VIEW %sexplode(%s) %s AS %s"
                  .formatted(outer ? "OUTER " : "", elements, element.alias(), element.name())
              : "%sJOIN LATERAL (SELECT unnest(%s) AS %s) %s ON true"
                  .formatted(outer ? "LEFT " : "", elements, element.name(), element.alias());
      return input.sql(dialect) + "\n" + view;
    }

    @Override
    public Node mapChildren(UnaryOperator<Node> function) {
      return new Explode(
          (Source) function.apply(input), (Expr) function.apply(array), outer, element);
    }
  }
}
