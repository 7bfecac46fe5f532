package io.propolis.sandbox.fuzz.generate;

import io.propolis.sandbox.fuzz.sql.Expr.Literal;
import io.propolis.sandbox.fuzz.sql.Type;
import java.util.List;

/**
 * The values of rows and constants. Each type has few, so that keys meet and comparisons land on
 * their bounds. Doubles are multiples of a quarter, so that their sums are exact in any order.
 */
final class Values {
  private Values() {}

  static Literal ordinary(Dice dice, Type type) {
    List<String> values =
        switch (type) {
          case BOOLEAN -> List.of("true", "false");
          case SMALLINT, INT -> List.of("0", "1", "1", "2", "2", "3", "4", "-1");
          case BIGINT -> List.of("0", "1", "2", "3", "5", "8", "16", "-1", "-9");
          case DECIMAL -> List.of("0.0", "1.0", "1.5", "2.0", "2.25", "3.0", "7.99", "-0.5");
          case DOUBLE -> List.of("0.0", "1.0", "1.5", "2.0", "2.25", "4.0", "-1.0");
          case STRING, VARCHAR, CHAR -> List.of("a", "a", "b", "ab", "B", "1", "2", "");
          case DATE ->
              List.of("2020-02-28", "2020-02-29", "2020-03-01", "2020-03-02", "2019-12-31");
          case TIMESTAMP ->
              List.of(
                  "2020-02-28 12:00:00",
                  "2020-02-29 00:00:00",
                  "2020-02-29 23:59:59.5",
                  "2020-03-01 00:00:00",
                  "2020-03-01 00:00:01",
                  "1969-12-31 23:59:59");
          case ARRAY -> throw new IllegalArgumentException("An array has no literal");
        };
    return new Literal(type, dice.pick(values));
  }

  /** Returns the values of a type on which Hive and DuckDB differ by design; often none. */
  static List<String> extremes(Type type) {
    return switch (type) {
      case SMALLINT -> List.of("32767", "-32768");
      case INT -> List.of("2147483647", "2147483646", "-2147483648");
      case BIGINT -> List.of("9223372036854775807", "-9223372036854775807", "4294967298");
      case DECIMAL -> List.of("99999.99", "-99999.99");
      case DOUBLE -> List.of("NaN");
      case STRING, VARCHAR -> List.of("a ", "ab  ");
      default -> List.of();
    };
  }
}
