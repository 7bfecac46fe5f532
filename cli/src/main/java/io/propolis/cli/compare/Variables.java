package io.propolis.cli.compare;

import io.propolis.sandbox.hive.HiveSession;
import io.propolis.sandbox.hive.StatementException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Fills in {@code ${name}} from the session. Hive would do so itself, but too late: what a
 * statement does must be judged on the text that will run.
 */
final class Variables {
  private static final Pattern REFERENCE = Pattern.compile("\\$\\{([^}$\\s=]+)}");

  /** Hive's own default for values that refer to other variables. */
  private static final int DEPTH = 40;

  private Variables() {}

  /** Leaves an undefined name as it is, as Hive does. */
  static String expand(HiveSession session, String sql, Secrets secrets) {
    String expanded = sql;
    for (int depth = 0; depth < DEPTH; depth++) {
      String before = expanded;
      expanded =
          REFERENCE
              .matcher(before)
              .replaceAll(
                  match -> {
                    Optional<String> value = valueOf(session, match.group(1));
                    value.ifPresent(text -> secrets.findInSetting(match.group(1) + "=" + text));
                    return Matcher.quoteReplacement(value.orElse(match.group()));
                  });
      if (expanded.equals(before)) {
        break;
      }
    }
    return expanded;
  }

  static boolean remainIn(String sql) {
    return sql.contains("${");
  }

  /** SET answers {@code key=value}; for an undefined name it says so, or fails. */
  private static Optional<String> valueOf(HiveSession session, String name) {
    String key = name.contains(":") ? name : "hivevar:" + name;
    try {
      String answer = String.join("\n", session.execute("SET " + key).lines());
      int equals = answer.indexOf('=');
      return equals < 0 ? Optional.empty() : Optional.of(answer.substring(equals + 1));
    } catch (StatementException undefined) {
      return Optional.empty();
    }
  }
}
