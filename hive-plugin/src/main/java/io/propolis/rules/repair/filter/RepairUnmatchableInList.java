package io.propolis.rules.repair.filter;

import io.propolis.hive.statement.Tokens;
import io.propolis.weave.JoinPoint;
import io.propolis.weave.WovenRepair;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import net.bytebuddy.asm.Advice;
import org.antlr.runtime.tree.Tree;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.type.TypeCheckCtx;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDescUtils;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPLessThan;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFStruct;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.jspecify.annotations.Nullable;

/**
 * Keeps NULL and FALSE apart in an IN whose constants no value of the column's type equals, such as
 * 0.5 for an INT or four letters for a CHAR(3).
 *
 * <p>Hive drops those while it reads the query, and takes an empty list for FALSE, even where the
 * column is NULL. The repair writes {@code k < k}, which is NULL there and FALSE elsewhere. In a
 * row, {@code (k, v) IN ((0.5, 1))}, Hive puts NULL in the constant's place, or fails on the gap.
 * The repair keeps that row as it was written.
 */
public final class RepairUnmatchableInList extends WovenRepair {
  private static final String TYPE_CHECK = "parse.type.TypeCheckProcFactory$DefaultExprProcessor";

  public RepairUnmatchableInList() {
    super(
        "Tells NULL from FALSE in an IN of constants that do not fit the type",
        JoinPoint.ql(TYPE_CHECK, "getXpathOrFuncExprNodeDesc", Call.class),
        JoinPoint.ql(TYPE_CHECK, "interpretNode", Member.class));
  }

  /** Returns what stands for a call. Hive builds Calcite's expressions with CBO, else its own. */
  public static Object call(ASTNode call, List<?> operands, TypeCheckCtx context, Object built) {
    if (!Tokens.is(call, "TOK_FUNCTION")
        || !call.getChild(0).getText().equalsIgnoreCase("in")
        || isOnlyTested(call)) {
      return built;
    }
    Object column = operands.get(0);
    if (built instanceof RexLiteral
        && column instanceof RexInputRef
        && acts(RepairUnmatchableInList.class)) {
      RexNode value = (RexNode) column;
      return context.getRexBuilder().makeCall(SqlStdOperatorTable.LESS_THAN, value, value);
    }
    if (built instanceof ExprNodeConstantDesc
        && column instanceof ExprNodeColumnDesc
        && acts(RepairUnmatchableInList.class)) {
      ExprNodeDesc value = (ExprNodeDesc) column;
      return new ExprNodeGenericFuncDesc(
          TypeInfoFactory.booleanTypeInfo,
          new GenericUDFOPLessThan(),
          "<",
          new ArrayList<>(Arrays.asList(value, value.clone())));
    }
    return built;
  }

  /** To a filter, NULL is as good as FALSE. */
  private static boolean isOnlyTested(Tree condition) {
    Tree parent = condition.getParent();
    return parent != null
        && (Tokens.is(parent, "TOK_WHERE")
            || Tokens.is(parent, "TOK_HAVING")
            || ((Tokens.is(parent, "KW_AND") || Tokens.is(parent, "KW_OR"))
                && isOnlyTested(parent)));
  }

  /** Returns whether a member of an IN list is a row that has lost a field to narrowing. */
  public static boolean isSpoiled(Object written, @Nullable Object narrowed, boolean failed) {
    return (failed
            ? !fields(written).isEmpty()
            : narrowed != null && nullFields(narrowed) > nullFields(written))
        && acts(RepairUnmatchableInList.class);
  }

  private static long nullFields(Object row) {
    return fields(row).stream().filter(RepairUnmatchableInList::isNull).count();
  }

  private static List<?> fields(Object row) {
    if (row instanceof RexCall && ((RexCall) row).isA(SqlKind.ROW)) {
      return ((RexCall) row).getOperands();
    }
    if (row instanceof ExprNodeGenericFuncDesc
        && ((ExprNodeGenericFuncDesc) row).getGenericUDF() instanceof GenericUDFStruct) {
      return ((ExprNodeDesc) row).getChildren();
    }
    Object value =
        row instanceof ExprNodeConstantDesc ? ((ExprNodeConstantDesc) row).getValue() : null;
    return value instanceof List ? (List<?>) value : Collections.emptyList();
  }

  private static boolean isNull(@Nullable Object field) {
    return field == null
        || (field instanceof RexLiteral && ((RexLiteral) field).isNull())
        || (field instanceof ExprNodeDesc
            && ExprNodeDescUtils.isNullConstant((ExprNodeDesc) field));
  }

  static final class Call {
    @Advice.OnMethodExit
    static void exit(
        @Advice.Argument(0) ASTNode call,
        @Advice.Argument(2) List<?> operands,
        @Advice.Argument(3) TypeCheckCtx context,
        @Advice.Return(readOnly = false) Object built) {
      built = call(call, operands, context, built);
    }
  }

  static final class Member {
    @Advice.OnMethodExit(onThrowable = NullPointerException.class)
    static void exit(
        @Advice.Argument(1) Object written,
        @Advice.Return(readOnly = false) @Nullable Object narrowed,
        @Advice.Thrown(readOnly = false) @Nullable Throwable failure) {
      if (isSpoiled(written, narrowed, failure != null)) {
        narrowed = written;
        failure = null;
      }
    }
  }
}
