package io.propolis.cli.fuzz.generate;

import io.propolis.cli.fuzz.sql.Expr.Literal;
import io.propolis.cli.fuzz.sql.Type;
import java.util.List;

/**
 * The values of rows and constants. Each type has few, so that keys meet and comparisons land on
 * their bounds. Doubles are multiples of a quarter, so that their sums are exact in any order.
 */
final class Values {
  /** With one more digit, neighbours that a DOUBLE cannot tell apart. */
  private static final String LARGE = "200000000000000000";

  // UTF-8 and UTF-16 put these two in opposite orders.
  private static final String BEYOND_16_BITS = Character.toString(0x1F600);
  private static final String HIGH_IN_16_BITS = Character.toString(0xFF21);

  private Values() {}

  static Literal ordinary(Dice dice, Type type) {
    List<String> values =
        switch (type) {
          case BOOLEAN -> List.of("true", "false");
          case SMALLINT, INT -> List.of("0", "1", "1", "2", "2", "3", "4", "-1");
          case BIGINT -> List.of("0", "1", "2", "3", "5", "8", "16", "-1", "-9");
          case DECIMAL -> List.of("0.0", "1.0", "1.5", "2.0", "2.25", "3.0", "7.99", "-0.5");
          case WIDE_DECIMAL -> List.of("0", "1", "2", "3", "8", "10", "-1");
          case DOUBLE -> List.of("0.0", "1.0", "1.5", "2.0", "2.25", "4.0", "-1.0");
          case STRING, VARCHAR, CHAR -> List.of("a", "a", "b", "ab", "B", "1", "2", "");
          case DATE ->
              List.of("2020-02-28", "2020-02-29", "2020-03-01", "2020-03-02", "2019-12-31");
          case TIMESTAMP, ZONED ->
              List.of(
                  "2020-02-28 12:00:00",
                  "2020-02-29 00:00:00",
                  "2020-02-29 23:59:59.5",
                  "2020-03-01 00:00:00",
                  "2020-03-01 00:00:01",
                  "1969-12-31 23:59:59");
          case BINARY -> List.of("a", "a", "b", "ab", "B");
          case INT_ARRAY -> List.of("1", "1,2", "2,2", "3,0,3", "1,NULL", "");
          case STRING_ARRAY, BINARY_ARRAY -> List.of("a", "a,b", "a,a", "ab,B,ab", "b,NULL");
          case MAP -> List.of("1", "2", "1,2", "2,NULL");
          case STRUCT -> List.of("1,1", "1,2", "2,NULL", "NULL,0");
          case ARRAY -> throw new IllegalArgumentException("A computed array has no literal");
        };
    return new Literal(type, dice.pick(values));
  }

  /** Returns the values of a type on which Hive and DuckDB differ by design; often none. */
  static List<String> extremes(Type type) {
    return switch (type) {
      case SMALLINT -> List.of("32767", "-32768");
      case INT -> List.of("2147483647", "2147483646", "-2147483648");
      case BIGINT ->
          List.of(
              "9223372036854775807",
              "-9223372036854775807",
              "4294967298",
              LARGE + "1",
              LARGE + "2");
      case WIDE_DECIMAL -> List.of(LARGE + "0", LARGE + "1", LARGE + "3", "9223372036854775808");
      case DECIMAL -> List.of("99999.99", "-99999.99");
      case DOUBLE -> List.of("NaN", "NaN", "-0.0");
      case STRING, VARCHAR -> List.of("a ", "ab  ", BEYOND_16_BITS, HIGH_IN_16_BITS);
      default -> List.of();
    };
  }
}
