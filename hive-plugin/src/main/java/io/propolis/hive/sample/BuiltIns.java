package io.propolis.hive.sample;

import io.propolis.api.Hazards;
import io.propolis.api.Plans;
import io.propolis.api.plan.Expressions;
import java.util.regex.Pattern;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.SqlKind;
import org.apache.hadoop.hive.ql.exec.FunctionInfo;
import org.apache.hadoop.hive.ql.exec.FunctionRegistry;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFBridge;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFMacro;

/** Tells the expressions that may be run on sampled rows, inside the server. */
final class BuiltIns {
  /**
   * Deterministic functions that run other code, open files or addresses, build values of any size,
   * or log their arguments.
   */
  private static final Pattern UNSAFE =
      Pattern.compile(
          "reflect.*|java_method|in_file|xpath.*|repeat|space|[lr]pad|printf|st_.*|deserialize|sq_count_check|enforce_constraint");

  private BuiltIns() {}

  static boolean areAllOf(RexNode expression) {
    return Hazards.isDeterministic(expression)
        && Plans.parts(expression).stream().allMatch(BuiltIns::isAllowed);
  }

  private static boolean isAllowed(RexNode part) {
    if (part instanceof RexLiteral || part instanceof RexInputRef) {
      return true;
    }
    if (!(part instanceof RexCall) || part instanceof RexOver || part instanceof RexSubQuery) {
      return false;
    }
    RexCall call = (RexCall) part;
    String name = Expressions.nameOf(call);
    try {
      // A session's own function can take a built-in's name.
      FunctionInfo function = name.contains(".") ? null : FunctionRegistry.getFunctionInfo(name);
      return !call.getOperator().isDynamicFunction()
          && !UNSAFE.matcher(name).matches()
          && (function == null ? isSyntax(call, name) : function.isBuiltIn());
    } catch (SemanticException e) {
      return false;
    }
  }

  private static boolean isSyntax(RexCall call, String name) {
    return name.equals("||") || !(call.isA(SqlKind.OTHER_FUNCTION) || name.equals("search"));
  }

  /** Tests what Hive has made of an expression, since it looks operators up by name too. */
  static boolean areAllOf(ExprNodeDesc expression) {
    if (!(expression instanceof ExprNodeGenericFuncDesc)) {
      return true;
    }
    GenericUDF function = ((ExprNodeGenericFuncDesc) expression).getGenericUDF();
    String type =
        function instanceof GenericUDFBridge
            ? ((GenericUDFBridge) function).getUdfClassName()
            : function.getClass().getName();
    return type.startsWith("org.apache.hadoop.hive.ql.udf.")
        && !(function instanceof GenericUDFMacro)
        && expression.getChildren().stream().allMatch(BuiltIns::areAllOf);
  }
}
