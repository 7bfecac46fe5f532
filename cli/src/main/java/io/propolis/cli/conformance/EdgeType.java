package io.propolis.cli.conformance;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * Hive's types, each with the values on which two implementations are most likely to differ. Left
 * out are unions and TIMESTAMP WITH LOCAL TIME ZONE, which Hive computes in row mode alone.
 */
public enum EdgeType {
  BOOLEAN("boolean", "true", "false"),
  TINYINT("tinyint", "1", "0", "-1", "2", "12", "127", "-128"),
  SMALLINT("smallint", "1", "0", "-1", "3", "300", "32767", "-32768"),
  INT("int", "1", "0", "-1", "2", "3", "-7", "16", "256", "16777217", "2147483647", "-2147483648"),
  BIGINT(
      "bigint",
      "1",
      "0",
      "-1",
      "5",
      "1704067200",
      "4294967297",
      "9007199254740992",
      "9007199254740993",
      "9223372036854775807",
      "-9223372036854775808"),
  FLOAT(
      "float",
      "1",
      "0",
      "-0.0",
      "0.1",
      "-2.5",
      "16777216",
      "3.4e38",
      "NaN",
      "Infinity",
      "-Infinity"),
  DOUBLE(
      "double",
      "1",
      "0",
      "-0.0",
      "0.1",
      "0.5",
      "-2.5",
      "1.005",
      "1e-7",
      "3e9",
      "1e20",
      "1.7e308",
      "NaN",
      "Infinity",
      "-Infinity"),
  /** Vectorized code holds it in a long. */
  MONEY("decimal(7,2)", "1", "0", "-1", "0.1", "2.5", "-2.55", "300", "99999.99", "-99999.99"),
  /** The widest that fits a long. */
  WIDE_MONEY("decimal(18,0)", "1", "0", "-3", "9007199254740993", "999999999999999999"),
  DECIMAL(
      "decimal(38,10)",
      "1",
      "0",
      "-2.5",
      "0.1",
      "0.0000000001",
      "4294967297.5",
      "9999999999999999999999999999.9999999999",
      "-9999999999999999999999999999.9999999999"),
  STRING(
      "string",
      "abc",
      "",
      " ",
      "a",
      "a ",
      " a",
      "A b",
      "a_c",
      "a%",
      "a\\\\c",
      "a\\nc",
      "abc\\n",
      "\\ta\\t",
      "a\\u0000",
      "éß",
      "İı",
      "a😀c",
      "\uFF5E",
      "1",
      " 12",
      "12 ",
      "+1",
      "-0",
      "007",
      "1.50",
      "1e2",
      "1d",
      "0x1F",
      "300",
      "99999999999999999999",
      "NaN",
      "true",
      "FALSE",
      "no",
      "2024-02-29",
      "2024-2-3",
      "2023-02-30",
      " 2024-01-05 ",
      "1500-03-01",
      "2024-03-10 02:30:00",
      "2024-01-05T10:11:12",
      "1969-12-31 23:59:59.5",
      "10:11:12",
      "1-2",
      "1 02:03:04",
      "{\"a\":[1,null]}"),
  CHAR("char(5)", "abc", "", "a", " a", "abcde", "a😀c", "éß", "12", "1.5", "true"),
  VARCHAR("varchar(10)", "abc", "", "a", "a ", "a😀c", "éß", "12", " 12", "true", "2024-02-29"),
  BINARY("binary", "abc", "", "a ", "é", "12"),
  DATE(
      "date",
      "2024-02-29",
      "1970-01-01",
      "1969-12-31",
      "2021-01-03",
      "2024-03-10",
      "2024-12-31",
      "1900-01-01",
      "1582-10-10",
      "0001-01-01",
      "9999-12-31"),
  TIMESTAMP(
      "timestamp",
      "2024-02-29 10:11:12",
      "1970-01-01 00:00:00",
      "1969-12-31 23:59:59.5",
      "2024-02-29 00:00:00",
      "2024-03-10 02:30:00",
      "2024-11-03 01:30:00",
      "2024-12-31 23:59:59.999999999",
      "1800-01-01 00:00:01",
      "1582-10-10 12:00:00",
      "0001-01-01 00:00:00",
      "9999-12-31 23:59:59"),
  MONTHS("interval_year_month", "0-1", "0-0", "-1-2", "100-11"),
  SECONDS(
      "interval_day_time", "1 00:00:00", "0 00:00:00", "-0 00:00:00.5", "400 01:02:03.000000004"),
  INTS("array<int>", "array(1, 2, 2)", "array(1, NULL)", "array_remove(array(1), 1)"),
  STRINGS("array<string>", "array('a', 'a😀')", "array('', NULL)", "array_remove(array('a'), 'a')"),
  MAP("map<string,int>", "map('a', 1, 'abc', 2)", "map('', CAST(NULL AS INT))"),
  STRUCT(
      "struct<a:int,b:string>",
      "named_struct('a', 1, 'b', 'x')",
      "named_struct('a', CAST(NULL AS INT), 'b', '')");

  private static final Map<EdgeType, List<String>> LITERALS = new ConcurrentHashMap<>();

  private final String sql;

  @SuppressWarnings("ImmutableEnumChecker") // It does not know List.of.
  private final List<String> texts;

  EdgeType(String sql, String... texts) {
    this.sql = sql;
    this.texts = List.of(texts);
  }

  /** The types that a table's column can have. */
  public static List<EdgeType> storable() {
    return Arrays.stream(values()).filter(type -> !type.isInterval()).toList();
  }

  public String sql() {
    return sql;
  }

  /** A name for a column of this type. */
  public String column() {
    return "c_" + name().toLowerCase(Locale.ROOT);
  }

  private boolean isInterval() {
    return this == MONTHS || this == SECONDS;
  }

  public boolean isNested() {
    return sql.contains("<");
  }

  /** The values as SQL: an ordinary one first, and NULL last. */
  public List<String> literals() {
    return LITERALS.computeIfAbsent(
        this,
        it -> Stream.concat(texts.stream().map(this::literal), Stream.of(nothing())).toList());
  }

  private String nothing() {
    return isNested()
        ? "if(false, %s, NULL)".formatted(texts.get(0))
        : cast(isInterval() ? STRING.cast("NULL") : "NULL");
  }

  private String literal(String text) {
    return isNested() ? text : this == STRING ? "'" + text + "'" : cast("'" + text + "'");
  }

  /** Spells the conversion of a value to this type, which is not nested. */
  public String cast(String value) {
    return isInterval()
        ? "%s(%s)".formatted(sql, value)
        : "CAST(%s AS %s)".formatted(value, sql.toUpperCase(Locale.ROOT));
  }
}
