package io.propolis.sandbox.script;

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

  private Sql() {}

  /** Whether the statement only reads rows. */
  public static boolean isQuery(String sql) {
    String words = words(sql);
    return READS.matcher(words).lookingAt() && !WRITES.matcher(words).find();
  }

  /** The statement with a space in place of every string, quoted name and comment. */
  public static String words(String sql) {
    return QUOTED_OR_COMMENT.matcher(sql).replaceAll(" ");
  }
}
