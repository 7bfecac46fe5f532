package io.propolis.cli.compare;

import io.propolis.sandbox.script.Sql;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The text of a query, and the edits by which {@code compare} measures it.
 *
 * @param with its leading WITH clause, or the empty string
 * @param body the rest
 */
record Query(String with, String body) {
  private static final Pattern WITH =
      Pattern.compile("(?is)\\s*with\\b.*?\\bas\\s*\\(\\s*+\\)(?!\\s*,)");
  private static final Pattern LIMIT =
      Pattern.compile("(?i)\\blimit\\s+(?:\\d+\\s*,\\s*)?(\\d{1,18})(?:\\s+offset\\s+\\d+)?\\s*$");
  private static final Pattern ROW_NUMBER = Pattern.compile("(?i)\\brow_number(?=\\s*\\()");
  private static final Pattern NOW =
      Pattern.compile(
          "(?i)(?<![.\\w])current_timestamp\\b(\\s*\\(\\s*\\))?|(?<=\\bunix_timestamp\\()\\s*(?=\\))");

  /** Also takes a statement that writes, whose body is then no query. */
  static Query of(String sql) {
    String text = sql.strip();
    while (Sql.outline(text).matches("\\(\\s*\\)")) {
      text = text.substring(1, text.length() - 1).strip();
    }
    Matcher with = WITH.matcher(Sql.outline(text));
    return with.lookingAt()
        ? of(text.substring(with.end())).under(text.substring(0, with.end()))
        : new Query("", text);
  }

  /** This query where the tables of another WITH clause are known too. */
  Query under(String outer) {
    boolean both = !outer.isEmpty() && !with.isEmpty();
    return new Query(both ? outer + "," + with.substring("with".length()) : outer + with, body);
  }

  String sql() {
    return (with + "\n" + body).strip();
  }

  /** The most rows that its own LIMIT lets it return. */
  long limit() {
    Matcher limit = LIMIT.matcher(Sql.outline(body));
    return limit.find() ? Long.parseLong(limit.group(1)) : Long.MAX_VALUE;
  }

  Query limitedTo(int rows) {
    Matcher limit = LIMIT.matcher(Sql.outline(body));
    return new Query(
        with, (limit.find() ? body.substring(0, limit.start()) : body) + "\nLIMIT " + rows);
  }

  /** Another query over this one, which it knows by a name with a list of columns. */
  Query readBy(String name, String reader) {
    return new Query("WITH " + name + " AS (\n" + body + "\n)", reader).under(with);
  }

  /** With {@code rank} for {@code row_number}: the same rows without ties, and fixed with them. */
  Query ranked() {
    return replace(ROW_NUMBER, () -> "rank");
  }

  /** With a literal for the current time, or no two runs of a load that stamps its rows agree. */
  Query at(Supplier<String> timestamp) {
    return replace(NOW, () -> "TIMESTAMP '" + timestamp.get() + "'");
  }

  private Query replace(Pattern words, Supplier<String> replacement) {
    String sql = sql();
    Matcher matcher = words.matcher(Sql.masked(sql));
    if (!matcher.find()) {
      return this;
    }
    String text = replacement.get();
    StringBuilder edited = new StringBuilder();
    int done = 0;
    do {
      edited.append(sql, done, matcher.start()).append(text);
      done = matcher.end();
    } while (matcher.find());
    return of(edited.append(sql, done, sql.length()).toString());
  }
}
