package io.propolis.sandbox.script;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What can be told of a statement from its words alone. */
public final class Sql {
  /** A string or a quoted name. Possessive, so that a long one does not exhaust the stack. */
  static final String QUOTED = "'(?:[^'\\\\]++|\\\\.)*+'|\"(?:[^\"\\\\]++|\\\\.)*+\"|`[^`]*+`";

  private static final Pattern QUOTED_OR_COMMENT =
      Pattern.compile(QUOTED + "|--[^\n]*|/\\*.*?\\*/", Pattern.DOTALL);
  private static final Pattern READS = Pattern.compile("(?i)[\\s(]*(select|with|from|values)\\b");
  private static final Pattern WRITES =
      Pattern.compile("(?i)\\b(insert\\s+(into|overwrite)|merge\\s+into|delete\\s+from)\\b");

  private static final Pattern SELECT = Pattern.compile("(?i)\\bselect\\b");
  private static final Pattern EXPLAIN =
      Pattern.compile(
          "(?i)(\\s|--[^\\n]*)*+explain(\\s+(cbo|cost|joincost|extended|formatted|logical|ast|ddl"
              + "|vectorization|only|summary|operator|expression|detail|dependency|authorization"
              + "|locks|analyze|reoptimization|debug)\\b)*+\\s*");
  private static final Pattern LEAVES_ROWS_OPEN =
      Pattern.compile(
          "(?i)\\b(limit(?=[\\s\\d,]+(offset\\s+\\d+\\s*)?\\))|tablesample|current_timestamp"
              + "|(rand|uuid|row_number|ntile|lead|lag|first_value|last_value|collect_list"
              + "|collect_set|percentile_approx)(?=\\s*\\()|rows(?=\\s+(between|unbounded|\\d)))\\b");

  private Sql() {}

  /** Whether the statement only reads rows. */
  public static boolean isQuery(String sql) {
    String words = words(sql);
    return READS.matcher(words).lookingAt() && !WRITES.matcher(words).find();
  }

  /** Whether there is a query in the statement, as in an INSERT or a CREATE TABLE AS. */
  public static boolean hasQuery(String sql) {
    return SELECT.matcher(words(sql)).find();
  }

  /** What the statement explains, if it is an EXPLAIN. */
  public static Optional<String> explained(String sql) {
    Matcher explain = EXPLAIN.matcher(sql);
    return explain.lookingAt() ? Optional.of(sql.substring(explain.end())) : Optional.empty();
  }

  /** A word that can make two right results differ, such as {@code rand} or an inner LIMIT. */
  public static Optional<String> leavesRowsOpen(String sql) {
    return LEAVES_ROWS_OPEN.matcher(words(sql)).results().map(word -> word.group()).findFirst();
  }

  /** The statement, as long as before, with strings and quoted names filled and comments blank. */
  public static String masked(String sql) {
    return QUOTED_OR_COMMENT
        .matcher(sql)
        .replaceAll(
            it ->
                ("-/".indexOf(sql.charAt(it.start())) < 0 ? "~" : " ").repeat(it.group().length()));
  }

  /** As {@link #masked}, and blank inside the outermost parentheses. */
  public static String outline(String sql) {
    char[] text = masked(sql).toCharArray();
    int depth = 0;
    for (int i = 0; i < text.length; i++) {
      char next = text[i];
      depth -= next == ')' ? 1 : 0;
      text[i] = depth > 0 ? ' ' : next;
      depth += next == '(' ? 1 : 0;
    }
    return new String(text);
  }

  /** The statement with a space in place of every string, quoted name and comment. */
  public static String words(String sql) {
    return QUOTED_OR_COMMENT.matcher(sql).replaceAll(" ");
  }
}
