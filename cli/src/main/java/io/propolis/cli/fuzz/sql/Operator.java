package io.propolis.cli.fuzz.sql;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How a function or operator is spelled in each dialect, with {@code $0}, {@code $1} and so on for
 * its arguments.
 *
 * @param portable whether both engines give the same value. If not, the DuckDB spelling is only
 *     close enough to check names, types and determinism.
 */
public record Operator(String hive, String duckDb, boolean portable) {
  public static final Operator AND = of("$0 AND $1");
  public static final Operator OR = of("$0 OR $1");
  public static final Operator NOT = of("NOT $0");
  public static final Operator EQUALS = of("$0 = $1");
  public static final Operator NULL_SAFE_EQUALS = of("$0 <=> $1", "$0 IS NOT DISTINCT FROM $1");
  public static final Operator IS_NULL = of("$0 IS NULL");
  public static final Operator IS_NOT_NULL = of("$0 IS NOT NULL");
  public static final Operator BETWEEN = of("$0 BETWEEN $1 AND $2");
  public static final Operator IN = of("$0 IN $1");
  public static final Operator NOT_IN = of("$0 NOT IN $1");
  public static final Operator EXISTS = of("EXISTS $0");
  public static final Operator NOT_EXISTS = of("NOT EXISTS $0");
  public static final Operator PLUS = of("$0 + $1");
  public static final Operator MINUS = of("$0 - $1");
  public static final Operator COALESCE = of("coalesce($0, $1)");
  public static final Operator WHEN = of("CASE WHEN $0 THEN $1 END");
  public static final Operator WHEN_ELSE = of("CASE WHEN $0 THEN $1 ELSE $2 END");

  /** A fraction that differs at each evaluation, and is too small to change a comparison. */
  public static final Operator NOISE = of("((rand() + 1) / 1048576)", "((random() + 1) / 1048576)");

  private static final Pattern ARGUMENT = Pattern.compile("\\$(\\d)");

  public static Operator of(String bothDialects) {
    return of(bothDialects, bothDialects);
  }

  public static Operator of(String hive, String duckDb) {
    return new Operator(hive, duckDb, true);
  }

  public static Operator hiveOnly(String hive, String nearestInDuckDb) {
    return new Operator(hive, nearestInDuckDb, false);
  }

  /** Tells whether the function throws on some values, as its DuckDB spelling does by design. */
  public boolean mayThrow() {
    return duckDb.contains("error(");
  }

  public boolean isRandom() {
    return hive.contains("rand()") || hive.contains("uuid()");
  }

  public Expr.Call call(Type type, Expr... arguments) {
    return new Expr.Call(this, type, List.of(arguments));
  }

  /** Applies an operator whose result is a truth value. */
  public Expr test(Expr... arguments) {
    return call(Type.BOOLEAN, arguments);
  }

  /** Conjoins conditions, leaving out those that are the constant TRUE. */
  public static Expr and(Expr... conditions) {
    return List.of(conditions).stream()
        .filter(condition -> !condition.equals(Expr.Literal.TRUE))
        .reduce(AND::test)
        .orElse(Expr.Literal.TRUE);
  }

  String format(Dialect dialect, List<Expr> arguments) {
    return ARGUMENT
        .matcher(dialect.choose(hive, duckDb))
        .replaceAll(
            match ->
                Matcher.quoteReplacement(
                    arguments.get(Integer.parseInt(match.group(1))).operandSql(dialect)));
  }

  boolean needsParentheses(Dialect dialect) {
    String template = dialect.choose(hive, duckDb);
    return template.startsWith("$") || template.startsWith("NOT ");
  }
}
