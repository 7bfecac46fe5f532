package io.propolis.hive.modes;

import java.util.List;
import org.apache.hadoop.hive.ql.exec.SerializationUtilities;
import org.apache.hadoop.hive.ql.exec.TableScanOperator;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDescUtils;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.plan.TableScanDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.jspecify.annotations.Nullable;

/** Something in a plan whose result may depend on the implementation that computes it. */
public class Computation {
  /** The same in each plan of a statement. It may hold the statement's constants. */
  final String identity;

  /** Names it without any value, for EXPLAIN and the log. */
  private final String description;

  public final Implementation implementation;

  /** The implementation that is known to be right, if one is. */
  final @Nullable Implementation right;

  private boolean isRepaired;

  Computation(
      String identity,
      String description,
      Implementation implementation,
      @Nullable Implementation right) {
    this.identity = identity;
    this.description = description;
    this.implementation = implementation;
    this.right = right;
  }

  final Computation repaired(boolean holds) {
    isRepaired = holds;
    return this;
  }

  /** Returns what counts where stock Hive's plan gives no single meaning. */
  Implementation reference() {
    if (right != null) {
      return right;
    }
    return implementation.compareTo(Implementation.MERGE_JOIN) < 0
        ? Implementation.ROW_MODE
        : Implementation.MERGE_JOIN;
  }

  static String nameIn(TableScanOperator scan, String part) {
    return scan.getConf().getTableMetadata().getFullyQualifiedName() + ": " + part;
  }

  @Override
  public String toString() {
    return description;
  }

  /** Returns whether the implementations agree wherever the repairs of values act. */
  public boolean isRepaired() {
    return isRepaired;
  }

  /** A call of a function. */
  static class Call extends Computation {
    Call(FunctionCall call, Implementation implementation) {
      super(call.identity(), call.signature(), implementation, Functions.rightIn(call));
      repaired(Functions.agreesOnceRepaired(call));
    }
  }

  /** A call that {@code VectorUDFAdaptor} can compute as row mode does. */
  public static final class Adaptable extends Call {
    public final GenericUDF function;

    Adaptable(FunctionCall call, Implementation implementation) {
      super(call, implementation);
      function = call.call.getGenericUDF();
    }
  }

  /** A condition by which a reader skips rows. A filter above tests it again. */
  public static final class PushedFilter extends Computation {
    private final TableScanDesc scan;
    private final ExprNodeDesc conjunct;

    PushedFilter(TableScanOperator scan, ExprNodeDesc conjunct, Implementation mode) {
      super(nameIn(scan, conjunct.getExprString()), "a filter in a reader", mode, null);
      this.scan = scan.getConf();
      this.conjunct = conjunct;
    }

    /** Has the reader skip no rows by it. */
    public void remove() {
      if (scan.getFilterExpr() == null) {
        return;
      }
      List<ExprNodeDesc> others = ExprNodeDescUtils.split(scan.getFilterExpr());
      others.removeIf(it -> it.isSame(conjunct) || !(it instanceof ExprNodeGenericFuncDesc));
      ExprNodeGenericFuncDesc rest =
          others.isEmpty()
              ? null
              : (ExprNodeGenericFuncDesc) ExprNodeDescUtils.mergePredicates(others);
      scan.setFilterExpr(rest);
      if (scan.getSerializedFilterExpr() != null) {
        scan.setSerializedFilterExpr(
            rest == null ? null : SerializationUtilities.serializeExpression(rest));
      }
    }
  }

  /**
   * A column that Parquet's row reader misreads if the files were written with another type. It
   * takes an INT to a DOUBLE by way of FLOAT, and fails on a DATE that is now text.
   */
  public static final class ParquetColumn extends Computation {
    public final TableScanOperator scan;
    public final String column;

    ParquetColumn(TableScanOperator scan, String column, Implementation mode) {
      super(
          nameIn(scan, column),
          "a Parquet column whose type has changed",
          mode,
          Implementation.VECTORIZED);
      this.scan = scan;
      this.column = column;
    }
  }
}
