package io.propolis.api;

import io.propolis.api.plan.FunctionProperty;
import io.propolis.api.spi.StepCounter;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeUtil;

/**
 * What Hive's operators and our own take for one row, in nanoseconds of vectorized execution on
 * Tez. They are measured by the queries in {@code sandbox/calibration}; only their ratios matter.
 * The prices are differences between those queries, on 2.9 million rows in local mode:
 *
 * <pre>./propolis bench sandbox/calibration/*.sql --contenders stock --runs 2</pre>
 *
 * <p>The shares of a look-up and a match, and the prices of a window, of our joins and of a Bloom
 * filter are judged, not measured apart. The queries in {@code sandbox/break-even} check where the
 * join rules fire, if they are run with {@code propolis.force} and only that family.
 */
final class UnitCosts {
  /** One more vertex, however few its rows. */
  static final double VERTEX = 6e7;

  static final double SCAN = 10;
  static final double SCANNED_COLUMN = 18;

  /** One pair of a cross product, or of rows that agree on the keys and meet a further test. */
  static final double PAIR = 80;

  /** A test of a Bloom filter, and of the bounds that come with it. */
  static final double BLOOM = 45;

  static final double WINDOW = 400;

  /** Sorting a row in its bucket, and one function. */
  static final double OWN_WINDOW = 100;

  static final double ACCUMULATE = 8;

  /** Making a group, flushing it and merging it again. */
  static final double GROUP = 800;

  /** What a row costs more in an operator that Hive cannot vectorize. */
  static final double ROW_MODE = 850;

  /** A function that costs more than this is costly. */
  static final double TEXT = 20;

  private static final double NUMBER = 5;
  private static final double WIDE_DECIMAL = 290;
  private static final double DIGEST = 240;
  private static final double PATTERN = 330;
  private static final double PARSE = 650;

  /** Finding a row's group, and more for each key. */
  enum Hashing {
    HIVE(30, 15, 100),
    OWN(8, 5, 20);

    final double row;
    final double integerKey;
    final double otherKey;

    Hashing(double row, double integerKey, double otherKey) {
      this.row = row;
      this.integerKey = integerKey;
      this.otherKey = otherKey;
    }
  }

  /** A row on its way to its group or its partners in a reducer, and more for each column. */
  enum Shuffle {
    HIVE(660, 105),
    OWN(30, 15);

    final double row;
    private final double column;

    Shuffle(double row, double column) {
      this.row = row;
      this.column = column;
    }

    Estimate of(Estimate rows, int columns) {
      return rows.map(n -> n * (row + columns * column));
    }
  }

  /** What a join spends beside a shuffle. */
  enum Joining {
    HIVE(60, 700, 50, 8, 30),
    OWN(12, 90, 8, 5, 0);

    /** A look-up in a map join. */
    final double probe;

    final double broadcast;

    /** Each row that it puts out, and each column of that. */
    final double match;

    final double copiedColumn;

    /** More for a column of the broadcast input, which Hive decodes for each match. */
    final double unpackedColumn;

    Joining(
        double probe, double broadcast, double match, double copiedColumn, double unpackedColumn) {
      this.probe = probe;
      this.broadcast = broadcast;
      this.match = match;
      this.copiedColumn = copiedColumn;
      this.unpackedColumn = unpackedColumn;
    }
  }

  private UnitCosts() {}

  /** Prices one evaluation. A part that occurs twice is paid for twice. */
  static double of(RexNode expression) {
    return sum(expression, 0);
  }

  /** Prices only the costly functions. */
  static double ofCostlyParts(RexNode expression) {
    return sum(expression, TEXT);
  }

  private static double sum(RexNode expression, double ignored) {
    StepCounter.take();
    double own = expression instanceof RexCall ? ofCall((RexCall) expression) : 0;
    return (own > ignored ? own : 0)
        + Plans.operands(expression).stream().mapToDouble(it -> sum(it, ignored)).sum();
  }

  private static double ofCall(RexCall call) {
    if (call.isA(SqlKind.OTHER_FUNCTION)) {
      if (FunctionProperty.DIGEST.holdsFor(call)) {
        return DIGEST;
      }
      if (FunctionProperty.PATTERN.holdsFor(call)) {
        return PATTERN;
      }
      // A user's permanent function has its database in its name.
      if (FunctionProperty.PARSER.holdsFor(call) || call.getOperator().getName().contains(".")) {
        return PARSE;
      }
    }
    if (SqlTypeUtil.isDecimal(call.getType())
        && (call.isA(SqlKind.DIVIDE) || call.isA(SqlKind.TIMES))) {
      return WIDE_DECIMAL;
    }
    return isObject(call) || call.getOperands().stream().anyMatch(UnitCosts::isObject)
        ? TEXT
        : NUMBER;
  }

  /** A vector of these holds objects or bytes, where others hold machine numbers. */
  private static boolean isObject(RexNode value) {
    return SqlTypeUtil.isCharacter(value.getType()) || SqlTypeUtil.isDecimal(value.getType());
  }
}
