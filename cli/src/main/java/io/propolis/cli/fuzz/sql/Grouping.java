package io.propolis.cli.fuzz.sql;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * A GROUP BY clause; without keys there is none.
 *
 * @param sets for {@link Form#SETS}, each grouping set as a bit mask over the keys
 */
public record Grouping(Form form, List<Expr> keys, List<Integer> sets) implements Node {
  public static final Grouping NONE = by(List.of());

  /** The ways to write a GROUP BY. */
  public enum Form {
    PLAIN,
    ROLLUP,
    CUBE,
    SETS
  }

  public static Grouping by(List<? extends Expr> keys) {
    return new Grouping(Form.PLAIN, List.copyOf(keys), List.of());
  }

  @Override
  public String sql(Dialect dialect) {
    String all = Node.commaSeparated(keys, dialect);
    return switch (form) {
      case PLAIN -> all;
      case ROLLUP, CUBE -> form + " (" + all + ")";
      case SETS ->
          dialect.choose(all + " ", "")
              + (dialect == Dialect.HIVE ? sets.stream() : sets.stream().distinct())
                  .map(set -> "(" + Node.commaSeparated(keysOf(set), dialect) + ")")
                  .collect(joining(", ", "GROUPING SETS (", ")"));
    };
  }

  /**
   * Hive mostly computes a repeated grouping set once, so DuckDB is given it once; the standard
   * says twice.
   */
  public boolean isPortable() {
    return Set.copyOf(keys).size() == keys.size()
        && (form != Form.SETS || Set.copyOf(sets).size() == sets.size());
  }

  /**
   * Spells out for DuckDB that in Hive, a DISTINCT function of a key sees the NULL that stands for
   * "all" in a subtotal.
   */
  Node asHiveSeesKeys(Node node) {
    if (form == Form.PLAIN || node instanceof Expr.Subquery) {
      return node;
    }
    if (!(node instanceof Expr.Call call && call.operator().hive().contains("(DISTINCT "))) {
      return node.mapChildren(this::asHiveSeesKeys);
    }
    String none = call.operator().hive().startsWith("count") ? "0" : "NULL";
    Operator unlessRolledUp =
        Operator.of("CASE WHEN grouping($0) = 0 THEN $1 ELSE " + none + " END");
    Expr seen = call;
    for (Expr argument : call.arguments()) {
      seen = keys.contains(argument) ? unlessRolledUp.call(call.type(), argument, seen) : seen;
    }
    return seen;
  }

  private List<Expr> keysOf(int set) {
    return IntStream.range(0, keys.size())
        .filter(position -> (set >> position & 1) == 1)
        .mapToObj(keys::get)
        .toList();
  }

  @Override
  public Node mapChildren(UnaryOperator<Node> function) {
    return new Grouping(form, Node.mapAll(keys, Expr.class, function), sets);
  }
}
