package io.propolis.api;

import io.propolis.api.plan.FunctionProperty;
import io.propolis.api.plan.LateralViews;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.TableFunctionScan;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexWindow;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.hadoop.hive.ql.metadata.HiveStorageHandler;
import org.apache.hadoop.hive.ql.optimizer.calcite.RelOptHiveTable;

/**
 * What makes it unsafe to copy or move a part of a plan. The engine refuses a firing that
 * disregards these, whoever wrote the rule; a rule that asks first can choose another way.
 */
public final class Hazards {

  private Hazards() {}

  /** Returns false if an expression calls {@code rand()}, {@code uuid()} or a stateful function. */
  public static boolean isDeterministic(RexNode expression) {
    return Plans.parts(expression).stream().noneMatch(Hazards::isVolatileCall);
  }

  /** Returns true unless each function in an expression is known to give NULL rather than fail. */
  public static boolean canThrow(RexNode expression) {
    return Plans.parts(expression).stream().anyMatch(Hazards::isThrowingCall);
  }

  /** Answers as {@link #canThrow} for the outermost call alone. */
  public static boolean isThrowingCall(RexNode expression) {
    return expression instanceof RexCall && !TotalFunctions.includes((RexCall) expression);
  }

  /** Returns whether two evaluations of a plan are sure to give the same rows. */
  public static boolean isRepeatable(RelNode plan) {
    return Plans.nodes(plan).stream()
        .allMatch(rel -> volatileParts(rel).isEmpty() && !dependsOnRowOrder(rel));
  }

  /**
   * Names what an operator itself may do differently each time: an entry such as {@code rand()} or
   * {@code LIMIT} for each such call, limit or table.
   */
  public static List<String> volatileParts(RelNode rel) {
    if (rel instanceof Sort) {
      return cuts((Sort) rel) && ((Sort) rel).getCollation().getFieldCollations().isEmpty()
          ? Collections.singletonList("LIMIT")
          : Collections.emptyList();
    }
    if (rel instanceof TableScan && isLive(rel.getTable())) {
      return Collections.singletonList(
          "the table " + String.join(".", rel.getTable().getQualifiedName()));
    }
    List<RexNode> expressions =
        rel instanceof TableFunctionScan
            ? LateralViews.functionOf((TableFunctionScan) rel).getOperands()
            : Plans.expressions(rel);
    List<String> names = new ArrayList<>();
    expressions.forEach(expression -> collectVolatileCalls(expression, names));
    return Collections.unmodifiableList(names);
  }

  /** Lists a call as often as it is evaluated, so also twice if it is one object. */
  private static void collectVolatileCalls(RexNode expression, List<String> names) {
    if (isDeterministic(expression)) {
      return;
    }
    if (isVolatileCall(expression)) {
      names.add(nameOf(((RexCall) expression).getOperator()) + "()");
    }
    Plans.operands(expression).forEach(operand -> collectVolatileCalls(operand, names));
  }

  /**
   * Returns whether an operator itself may give other rows if its input arrives in another order.
   * That holds for a limit, {@code collect_list}, {@code row_number}, a floating-point sum, and any
   * aggregate or table function that is not known.
   */
  public static boolean dependsOnRowOrder(RelNode rel) {
    if (rel instanceof Sort) {
      return cuts((Sort) rel);
    }
    if (rel instanceof Aggregate) {
      return !((Aggregate) rel)
          .getAggCallList().stream()
              .allMatch(call -> ignoresOrder(call.getAggregation(), call.getType()));
    }
    if (rel instanceof TableFunctionScan) {
      return !FunctionProperty.IGNORES_ORDER.holdsFor(
          LateralViews.functionOf((TableFunctionScan) rel));
    }
    return Plans.expressions(rel).stream()
        .flatMap(expression -> Plans.parts(expression).stream())
        .anyMatch(part -> part instanceof RexOver && dependsOnTies((RexOver) part));
  }

  /** The greatest limit stands for none. A repair adds it to get a reducer. */
  private static boolean cuts(Sort sort) {
    return sort.offset != null
        || (sort.fetch != null
            && !(sort.fetch instanceof RexLiteral
                && RexLiteral.intValue(sort.fetch) == Integer.MAX_VALUE));
  }

  private static boolean isVolatileCall(RexNode expression) {
    // Hive marks its check of a scalar subquery only to keep it from being folded.
    return expression instanceof RexCall
        && !((RexCall) expression).getOperator().isDeterministic()
        && !nameOf(((RexCall) expression).getOperator()).equals("sq_count_check");
  }

  /** HBase and Kafka show each scan the rows of its own moment. Iceberg pins one snapshot. */
  private static boolean isLive(RelOptTable table) {
    if (!(table instanceof RelOptHiveTable)) {
      return false;
    }
    HiveStorageHandler handler = ((RelOptHiveTable) table).getHiveTableMD().getStorageHandler();
    return handler != null && !handler.areSnapshotsSupported();
  }

  private static boolean ignoresOrder(SqlOperator function, RelDataType result) {
    String name = nameOf(function);
    return FunctionProperty.IGNORES_ORDER.holdsFor(function)
        && !FunctionProperty.RANKING.holdsFor(function)
        && (name.equals("min") || name.equals("max") || !SqlTypeUtil.isApproximateNumeric(result));
  }

  private static boolean dependsOnTies(RexOver over) {
    if (FunctionProperty.RANKING.holdsFor(over)) {
      return !FunctionProperty.IGNORES_ORDER.holdsFor(over);
    }
    RexWindow window = over.getWindow();
    boolean wholePeers =
        !window.isRows()
            || (window.getLowerBound().isUnbounded() && window.getUpperBound().isUnbounded());
    return !wholePeers || !ignoresOrder(over.getOperator(), over.getType());
  }

  private static String nameOf(SqlOperator function) {
    return function.getName().toLowerCase(Locale.ROOT);
  }
}
