package io.propolis.rules.repair.filter;

import io.propolis.hive.statement.Tokens;
import io.propolis.weave.Woven;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import net.bytebuddy.asm.Advice;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.hadoop.hive.ql.exec.FunctionRegistry;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFBetween;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFMacro;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/**
 * A BETWEEN in which one bound can decide, and which computes its value once: a macro, as of {@code
 * CREATE TEMPORARY MACRO}, whose body has the two comparisons.
 *
 * <p>The macro has no name that the AST could call. So the plan asks for it by a {@code coalesce}
 * of one argument around the lower bound, and it is built when Hive reads that AST.
 */
public final class BetweenMacro {
  /** The operands of Hive's BETWEEN are a flag for NOT, the value, and the bounds. */
  private static final int LOW = 2;

  private static final String MARK = "coalesce";
  private static final List<String> PARAMETERS = Arrays.asList("value", "low", "high");

  private BetweenMacro() {}

  /** Returns a BETWEEN of the final plan that will become the macro. */
  static RexNode marked(RexBuilder rexBuilder, RexCall between) {
    List<RexNode> operands = new ArrayList<>(between.getOperands());
    SqlFunction mark =
        new SqlFunction(
            MARK,
            SqlKind.OTHER_FUNCTION,
            ReturnTypes.ARG0,
            null,
            null,
            SqlFunctionCategory.USER_DEFINED_FUNCTION);
    operands.set(LOW, rexBuilder.makeCall(mark, operands.get(LOW)));
    return between.clone(between.getType(), operands);
  }

  /** Takes a call in the AST and what Hive has built of it, and returns what is to stand for it. */
  public static Object resolved(ASTNode call, Object built) throws SemanticException {
    if (!(built instanceof ExprNodeGenericFuncDesc)
        || !(((ExprNodeGenericFuncDesc) built).getGenericUDF() instanceof GenericUDFBetween)
        || !isMark((ASTNode) call.getChild(1 + LOW))
        || !Woven.acts(RepairNullBound.class)) {
      return built;
    }
    List<ExprNodeDesc> operands = ((ExprNodeDesc) built).getChildren();
    boolean negated = Boolean.TRUE.equals(((ExprNodeConstantDesc) operands.get(0)).getValue());
    List<ExprNodeDesc> arguments = new ArrayList<>(operands.subList(1, operands.size()));
    List<TypeInfo> types =
        arguments.stream().map(ExprNodeDesc::getTypeInfo).collect(Collectors.toList());
    ExprNodeDesc inside =
        call(
            "and",
            call(">=", parameter(0, types), parameter(1, types)),
            call("<=", parameter(0, types), parameter(2, types)));
    // Hive takes macros of one name for the same function.
    GenericUDFMacro macro =
        new GenericUDFMacro(
            negated ? "not_between" : "between",
            negated ? call("not", inside) : inside,
            new ArrayList<>(PARAMETERS),
            types);
    return ExprNodeGenericFuncDesc.newInstance(macro, macro.getMacroName(), arguments);
  }

  private static boolean isMark(ASTNode bound) {
    return Tokens.is(bound, "TOK_FUNCTION")
        && bound.getChildCount() == 2
        && bound.getChild(0).getText().equalsIgnoreCase(MARK);
  }

  private static ExprNodeDesc parameter(int index, List<TypeInfo> types) {
    return new ExprNodeColumnDesc(types.get(index), PARAMETERS.get(index), "", false);
  }

  private static ExprNodeDesc call(String function, ExprNodeDesc... operands)
      throws SemanticException {
    return ExprNodeGenericFuncDesc.newInstance(
        FunctionRegistry.getFunctionInfo(function).getGenericUDF(),
        function,
        new ArrayList<>(Arrays.asList(operands)));
  }

  static final class Reading {
    @Advice.OnMethodExit
    static void exit(
        @Advice.Argument(0) ASTNode call, @Advice.Return(readOnly = false) Object built)
        throws SemanticException {
      built = resolved(call, built);
    }
  }
}
