package io.propolis.estimate.sample;

import io.propolis.api.Hazards;
import io.propolis.api.Plans;
import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.FunctionProperty;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.hadoop.hive.ql.exec.FunctionInfo;
import org.apache.hadoop.hive.ql.exec.FunctionRegistry;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFBridge;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFMacro;

/**
 * Decides which expressions may be run on sampled rows, inside the server. Nothing can interrupt a
 * function, so each must be known to take little time and memory.
 */
final class BuiltIns {

  /** The classes of the functions that compare one argument with each position in another. */
  private static final Pattern SEARCHES =
      Pattern.compile("(Instr|Locate|SubstringIndex|FindInSet|Trim|Json)$");

  /** The most bytes that a number, a date or a digest takes as text. */
  private static final double SHORT_TEXT = 128;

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
          && FunctionProperty.BOUNDED.holdsFor(call)
          && (function == null || function.isBuiltIn());
    } catch (SemanticException e) {
      return false;
    }
  }

  /** Tests what Hive has made of an expression, since it looks operators up by name too. */
  static boolean areAllOf(ExprNodeDesc expression) {
    if (!(expression instanceof ExprNodeGenericFuncDesc)) {
      return true;
    }
    return classOf(expression).startsWith("org.apache.hadoop.hive.ql.udf.")
        && !(((ExprNodeGenericFuncDesc) expression).getGenericUDF() instanceof GenericUDFMacro)
        && expression.getChildren().stream().allMatch(BuiltIns::areAllOf);
  }

  private static String classOf(ExprNodeDesc call) {
    GenericUDF function = ((ExprNodeGenericFuncDesc) call).getGenericUDF();
    return function instanceof GenericUDFBridge
        ? ((GenericUDFBridge) function).getUdfClassName()
        : function.getClass().getName();
  }

  /** Bounds the bytes that an expression looks at in one row, given each column's longest value. */
  static double stepsOf(ExprNodeDesc expression, ToDoubleFunction<String> longest) {
    if (!(expression instanceof ExprNodeGenericFuncDesc)) {
      return 0;
    }
    List<ExprNodeDesc> arguments = expression.getChildren();
    double steps = arguments.stream().mapToDouble(it -> stepsOf(it, longest)).sum();
    String type = classOf(expression);
    if (type.endsWith("Like")) {
      return steps + stepsOfLike(lengthOf(arguments.get(0), longest), arguments.get(1));
    }
    if (type.endsWith("Round") && arguments.size() > 1) {
      // It computes ten to the power of the scale.
      return steps + Math.pow(NumberUtils.toDouble(arguments.get(1).getExprString(), 1e9), 2);
    }
    double[] lengths = arguments.stream().mapToDouble(it -> lengthOf(it, longest)).toArray();
    boolean searches = lengths.length > 1 && SEARCHES.matcher(type).find();
    return steps + (searches ? (1 + lengths[0]) * (1 + lengths[1]) : Arrays.stream(lengths).sum());
  }

  /** Hive matches by backtracking, so each {@code %} before more text multiplies the tries. */
  private static double stepsOfLike(double length, ExprNodeDesc pattern) {
    if (!(pattern instanceof ExprNodeConstantDesc)) {
      return Double.POSITIVE_INFINITY;
    }
    String text = String.valueOf(((ExprNodeConstantDesc) pattern).getValue());
    int wildcards = StringUtils.countMatches(StringUtils.removeEnd(text, "%"), '%');
    double tries = 1;
    for (int i = 1; i <= wildcards; i++) {
      tries *= (length + i) / i;
    }
    return length + tries * (1 + text.length() / (1.0 + wildcards));
  }

  private static double lengthOf(ExprNodeDesc value, ToDoubleFunction<String> longest) {
    if (value instanceof ExprNodeColumnDesc) {
      return longest.applyAsDouble(((ExprNodeColumnDesc) value).getColumn());
    }
    if (value instanceof ExprNodeConstantDesc) {
      return String.valueOf(((ExprNodeConstantDesc) value).getValue()).length();
    }
    return value.getTypeString().matches("string|binary|.*char.*|struct.*")
        ? SHORT_TEXT + value.getChildren().stream().mapToDouble(it -> lengthOf(it, longest)).sum()
        : 0;
  }
}
