package io.propolis.cli.compare;

import java.util.Comparator;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Remembers the passwords in a user's input, and blanks them wherever they would be shown. */
final class Secrets {
  private static final String KEY = "(?i)(?:password|passwd|pwd|secret|token|credential)[\\w.]*";
  private static final Pattern QUOTED_VALUE =
      Pattern.compile(KEY + "['\"`]?\\s*=\\s*(?:'([^']+)'|\"([^\"]+)\")");
  private static final Pattern BARE_VALUE = Pattern.compile(KEY + "\\s*=\\s*([^;&\\n]+)");
  private static final Pattern URL_USER = Pattern.compile("://[^/:@\\s]+:([^/\\s]+)@");

  /** Longest first, in case one contains another. */
  private final Set<String> known =
      new TreeSet<>(
          Comparator.comparingInt(String::length)
              .reversed()
              .thenComparing(Comparator.naturalOrder()));

  void add(String secret) {
    if (!secret.isBlank()) {
      known.add(secret.strip());
    }
  }

  /** Looks through an argument, a URL or a SET statement. */
  void findInSetting(String text) {
    findInSql(text);
    find(BARE_VALUE, text);
  }

  void findInStatement(String sql) {
    if (sql.matches("(?is)set\\s.*")) {
      findInSetting(sql);
    } else {
      findInSql(sql);
    }
  }

  /** Takes only quoted values, since a bare word in SQL is a column. */
  private void findInSql(String sql) {
    find(QUOTED_VALUE, sql);
    find(URL_USER, sql);
  }

  private void find(Pattern pattern, String text) {
    pattern
        .matcher(text)
        .results()
        .forEach(match -> add(match.group(1) != null ? match.group(1) : match.group(2)));
  }

  String hide(String text) {
    String hidden = text;
    for (String secret : known) {
      hidden = hidden.replace(secret, "***");
    }
    return hidden;
  }
}
