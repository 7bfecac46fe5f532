package io.propolis.hive.modes;

import static io.propolis.hive.modes.Family.BIGINT;
import static io.propolis.hive.modes.Family.BINARY;
import static io.propolis.hive.modes.Family.BOOLEAN;
import static io.propolis.hive.modes.Family.CHAR;
import static io.propolis.hive.modes.Family.DATE;
import static io.propolis.hive.modes.Family.DECIMAL;
import static io.propolis.hive.modes.Family.DOUBLE;
import static io.propolis.hive.modes.Family.FLOAT;
import static io.propolis.hive.modes.Family.NESTED;
import static io.propolis.hive.modes.Family.SHORT_INTEGER;
import static io.propolis.hive.modes.Family.STRING;
import static io.propolis.hive.modes.Family.TIMESTAMP;
import static io.propolis.hive.modes.Family.VOID;

import java.util.Locale;
import java.util.Optional;
import org.apache.hadoop.hive.ql.parse.WindowingSpec.WindowType;
import org.apache.hadoop.hive.ql.plan.AggregationDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ptf.WindowFrameDef;
import org.apache.hadoop.hive.ql.plan.ptf.WindowFunctionDef;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator.Mode;
import org.jspecify.annotations.Nullable;

/**
 * The aggregates, window functions and keys that are known to give one result in all of Hive's
 * operators. {@code propolis conformance} holds these lists against each supported Hive.
 */
final class Aggregates {
  /** Any other puts its vertex in row mode, in stock Hive's plan too. */
  private static final String VECTORIZED = "min|max|count|sum|avg|var.*|std.*";

  private Aggregates() {}

  /** Returns whether all operators take the same values for equal, and order them alike. */
  static boolean isExactKey(ExprNodeDesc key) {
    return !Family.of(key).isIn(FLOAT, DOUBLE, NESTED, Family.OTHER);
  }

  /** Returns nothing if the two modes agree. */
  static Optional<Computation> of(AggregationDesc function, Implementation mode) {
    String name = function.getGenericUDAFName().toLowerCase(Locale.ROOT);
    if (!name.matches(VECTORIZED) || name.equals("count") || function.getParameters().isEmpty()) {
      return Optional.empty();
    }
    ExprNodeDesc value = function.getParameters().get(0);
    Family family = Family.of(value);
    boolean isExtremum = name.matches("min|max");
    boolean merges = function.getMode() == Mode.FINAL || function.getMode() == Mode.PARTIAL2;
    if (isExtremum
        ? family.isIn(
            BOOLEAN,
            SHORT_INTEGER,
            BIGINT,
            DECIMAL,
            STRING,
            CHAR,
            BINARY,
            DATE,
            TIMESTAMP,
            VOID,
            NESTED)
        : family.isIn(SHORT_INTEGER, BIGINT, DECIMAL, DOUBLE, NESTED, VOID)) {
      return Optional.empty();
    }
    String call = name + "(" + value.getTypeString() + ")";
    return Optional.of(
        new Computation(
                call + (merges ? " of partial results" : ""),
                call,
                mode,
                isExtremum ? Implementation.ROW_MODE : null)
            .repaired(isExtremum && family.isIn(FLOAT, DOUBLE)));
  }

  /** Returns nothing if the two modes agree. */
  static Optional<Computation> of(WindowFunctionDef function, Implementation mode) {
    String name = function.getName().toLowerCase(Locale.ROOT);
    if (!name.matches("min|max|sum|avg")) {
      return Optional.empty();
    }
    ExprNodeDesc value = function.getArgs().get(0).getExprNode();
    WindowFrameDef frame = function.getWindowFrame();
    if (agreesOverWindow(name, Family.of(value), frame)) {
      return Optional.empty();
    }
    String call = name + "(" + value.getTypeString() + ") over a window";
    boolean isChecked =
        mode == Implementation.ROW_MODE
            && name.matches("sum|avg")
            && frame.getWindowType() == WindowType.ROWS
            && !frame.isEndUnbounded();
    return Optional.of(
        new Computation(call + frame, call, mode, rightOverWindow(name, Family.of(value), frame))
            .repaired(isChecked && Family.of(value) != DECIMAL));
  }

  private static boolean agreesOverWindow(String name, Family family, WindowFrameDef frame) {
    if (!family.isIn(SHORT_INTEGER, BIGINT, FLOAT, DOUBLE, DECIMAL)) {
      // Only numbers are vectorized.
      return name.matches("min|max");
    }
    boolean isFloatingPoint = family.isIn(FLOAT, DOUBLE);
    boolean isWhole = frame.isStartUnbounded() && frame.isEndUnbounded();
    switch (name) {
      case "sum":
        return family.isInteger() || (isFloatingPoint ? frame.isStartUnbounded() : isWhole);
      case "avg":
        return isFloatingPoint ? frame.isStartUnbounded() : isWhole && family != BIGINT;
      default:
        return !isFloatingPoint;
    }
  }

  /**
   * Row mode takes a moving sum for the difference of two running totals, which cancels and
   * overflows, and it divides by a count of zero.
   */
  private static @Nullable Implementation rightOverWindow(
      String name, Family family, WindowFrameDef frame) {
    boolean isRight =
        name.matches("min|max")
            || (frame.isStartUnbounded() && (name.equals("sum") || family.isInteger()));
    return isRight ? Implementation.ROW_MODE : null;
  }
}
