package io.propolis.api.plan;

import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlOperator;

/**
 * What is known of Hive's built-in functions. The table lists each function once, under the
 * lower-case name that it has in a Calcite plan. A function that is not listed has no property.
 */
@SuppressWarnings("ImmutableEnumChecker") // Only the static initializer adds names.
public enum FunctionProperty {
  /** Gives NULL rather than fail, on any arguments. {@code Hazards.canThrow} knows more cases. */
  NEVER_FAILS,
  /** Gives NULL if any argument is NULL. */
  STRICT,
  /**
   * Takes time and memory in proportion to its arguments. That leaves out regular expressions, and
   * whatever can multiply a length when it is nested, as {@code replace} and {@code hex} can.
   */
  BOUNDED,
  /** Gives a result that is no longer than its arguments together. */
  NOT_LONGER,
  /** Computes its operands after the first only for some rows. */
  LAZY,
  /** Is costly since it hashes or encrypts. */
  DIGEST,
  /** Is costly since it matches a regular expression. */
  PATTERN,
  /** Is costly since it parses or formats text, or calls by reflection. */
  PARSER,
  /** Gives the same in whatever order rows, or tied rows, arrive, given exact numbers. */
  IGNORES_ORDER,
  /** Numbers the rows of a window's partition. */
  RANKING,
  /** Is there to fail a statement, so its argument is needed even if its result is not. */
  CHECK;

  static {
    // Operators. TotalFunctions knows by their kind that most of them never fail.
    add(
        "+, -, *, <, <=, =, ==, <=>, <>, !=, >, >=, !, not, between, when, not like, positive,"
            + " negative, is null, is not null, is true, is not true, is false, is not false, is"
            + " distinct from, is not distinct from, isnull, isnotnull, istrue, isnottrue, isfalse,"
            + " isnotfalse",
        BOUNDED);
    add("and, or", BOUNDED, LAZY);
    add("in", NEVER_FAILS, BOUNDED, LAZY);
    add("search", NEVER_FAILS);
    add("case", BOUNDED, NOT_LONGER, LAZY);
    add("coalesce, if, nvl", NEVER_FAILS, BOUNDED, NOT_LONGER, LAZY);
    add("greatest, least, nullif", NEVER_FAILS, BOUNDED);
    // Casts.
    add("cast", STRICT, BOUNDED, NOT_LONGER);
    add(
        "boolean, tinyint, smallint, int, bigint, float, double, decimal, string, char,"
            + " varchar, date, timestamp",
        BOUNDED);
    // Numbers.
    add("%, abs, ceil, ceiling, div, floor, pmod, round", NEVER_FAILS, STRICT, BOUNDED);
    add("/, mod", STRICT, BOUNDED);
    add("&, |, ^, ~, exp, ln, log, log10, log2, pow, power, sign, sqrt", NEVER_FAILS, BOUNDED);
    add(
        "acos, asin, atan, bround, cos, shiftleft, shiftright, shiftrightunsigned, sin, tan",
        BOUNDED);
    // Text.
    add(
        "||, concat, ltrim, rtrim, substr, substring, trim",
        NEVER_FAILS,
        STRICT,
        BOUNDED,
        NOT_LONGER);
    add("length, like, lower, upper", NEVER_FAILS, STRICT, BOUNDED);
    add(
        "ascii, char_length, character_length, initcap, instr, locate, octet_length, reverse,"
            + " substring_index",
        NEVER_FAILS,
        BOUNDED);
    add("concat_ws, replace", NEVER_FAILS);
    add("find_in_set, lcase, ucase", BOUNDED);
    add("regexp, rlike", STRICT, PATTERN);
    add("regexp_extract, regexp_replace, split, str_to_map", PATTERN);
    add("get_json_object", NEVER_FAILS, BOUNDED, PARSER);
    add(
        "cast_format, java_method, json_read, parse_url, reflect, reflect2, xpath,"
            + " xpath_boolean, xpath_double, xpath_float, xpath_int, xpath_long, xpath_number,"
            + " xpath_short, xpath_string",
        PARSER);
    // Hashes and ciphers.
    add("crc32, hash", NEVER_FAILS, BOUNDED);
    add("murmur_hash", BOUNDED);
    add("md5, sha, sha1", NEVER_FAILS, BOUNDED, DIGEST);
    add("sha2", BOUNDED, DIGEST);
    add("aes_decrypt, aes_encrypt, mask_hash, uuid", DIGEST);
    // Dates and times.
    add(
        "date_add, date_sub, datediff, day, month, quarter, to_date, year",
        NEVER_FAILS,
        STRICT,
        BOUNDED);
    add("hour, minute, second", NEVER_FAILS, BOUNDED);
    add("extract", STRICT, BOUNDED);
    add(
        "add_months, dayofmonth, dayofweek, floor_day, floor_hour, floor_minute, floor_month,"
            + " floor_quarter, floor_second, floor_week, floor_year, internal_interval, last_day,"
            + " months_between, next_day, trunc, weekofyear",
        BOUNDED);
    add(
        "date_format, from_unixtime, from_utc_timestamp, to_unix_timestamp, to_utc_timestamp,"
            + " unix_timestamp",
        BOUNDED,
        PARSER);
    // Nested values.
    add("array, array_contains, array_distinct, index, map_keys, map_values, size", NEVER_FAILS);
    add("struct", NEVER_FAILS, BOUNDED, NOT_LONGER);
    add("named_struct", NEVER_FAILS, NOT_LONGER);
    add("row", BOUNDED, NOT_LONGER);
    // Aggregates, windows, table functions and checks.
    add(
        "$sum0, avg, count, grouping__id, grouping_id, max, min, sum, explode, inline, posexplode, stack",
        IGNORES_ORDER);
    add("grouping", NEVER_FAILS);
    add("dense_rank, rank", RANKING, IGNORES_ORDER);
    add("row_number", RANKING);
    add("assert_true, enforce_constraint, sq_count_check", CHECK);
  }

  private final Set<String> names = new HashSet<>();

  private static void add(String names, FunctionProperty... properties) {
    for (FunctionProperty property : properties) {
      property.names.addAll(Arrays.asList(names.split(", ", -1)));
    }
  }

  /** Returns whether an expression is a call of a function with this property. */
  public boolean holdsFor(RexNode expression) {
    return expression instanceof RexCall && holdsFor(((RexCall) expression).getOperator());
  }

  /** Returns whether a function has this property. */
  public boolean holdsFor(SqlOperator function) {
    return names.contains(function.getName().toLowerCase(Locale.ROOT));
  }

  /** Lists the functions that have this property. */
  public Set<String> names() {
    return Collections.unmodifiableSet(names);
  }

  /** Returns whether an expression is a call of a {@link #DIGEST}, a pattern or a parser. */
  public static boolean isCostly(RexNode expression) {
    return DIGEST.holdsFor(expression)
        || PATTERN.holdsFor(expression)
        || PARSER.holdsFor(expression);
  }
}
