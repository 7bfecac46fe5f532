package io.propolis.sandbox.rows;

import java.util.regex.Pattern;

/** A result column, with its type as Hive or JDBC names it. */
public record Column(String name, String type) {
  private static final Pattern FLOAT = Pattern.compile("(?i)\\b(float|real)\\b");
  private static final Pattern DOUBLE = Pattern.compile("(?i)\\bdouble\\b");

  /** The relative error that summing in another order can cause: zero for an exact type. */
  double tolerance() {
    if (FLOAT.matcher(type).find()) {
      return 1e-5;
    }
    return DOUBLE.matcher(type).find() ? 1e-9 : 0;
  }
}
