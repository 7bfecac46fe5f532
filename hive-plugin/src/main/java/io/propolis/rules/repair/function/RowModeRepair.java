package io.propolis.rules.repair.function;

import io.propolis.api.ValueRepair;
import io.propolis.exec.repair.RepairedFunction;
import io.propolis.hive.modes.Computations;
import io.propolis.hive.modes.FunctionCall;
import io.propolis.hive.modes.RowOperators;
import io.propolis.hive.statement.Statement;
import io.propolis.weave.JoinPoint;
import io.propolis.weave.Owner;
import io.propolis.weave.WovenRepair;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import net.bytebuddy.asm.Advice;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.parse.ParseContext;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.jspecify.annotations.Nullable;

/**
 * A repair of row-mode functions that are wrong on some values. It puts a {@link RepairedFunction}
 * wherever Hive calls such a function: in a vertex in row mode, in a fetch, behind {@code
 * VectorUDFAdaptor}, and when it folds constants. Planning sees only Hive's functions.
 */
public abstract class RowModeRepair extends WovenRepair implements ValueRepair {
  private static final List<Class<? extends RowModeRepair>> ALL =
      Arrays.asList(RepairSplitCharacter.class, RepairRowModeOperand.class);

  RowModeRepair(String summary) {
    super(
        summary,
        JoinPoint.ql("parse.TaskCompiler", "compile", Compiled.class),
        JoinPoint.ql("exec.vector.VectorizationContext", "getCustomUDFExpression", Adapting.class),
        JoinPoint.ql("optimizer.ConstantPropagateProcFactory", "evaluateFunction", Folding.class));
  }

  /** Returns a new stand-in if a call needs one. */
  abstract @Nullable RepairedFunction standIn(FunctionCall call);

  private static Optional<RepairedFunction> standIn(
      Class<?> repair, ExprNodeGenericFuncDesc call, boolean inTask) {
    RowModeRepair rule = (RowModeRepair) installed(repair);
    Statement statement = Statement.current().orElseThrow(IllegalStateException::new);
    RepairedFunction function =
        call.getChildren() == null || call.getChildren().isEmpty()
            ? null
            : rule.standIn(new FunctionCall(call));
    if (function == null || (inTask && !statement.admitsOwnClasses()) || !acts(rule.getClass())) {
      return Optional.empty();
    }
    if (inTask) {
      statement.shipOwnClasses();
    }
    return Optional.of(
        function.around(rule.entry().name(), call.getGenericUDF(), call.getChildren().size()));
  }

  /** Returns a call as a task is to compute it in row mode. Its operands stay as they are. */
  public static ExprNodeGenericFuncDesc repaired(ExprNodeGenericFuncDesc call) {
    ExprNodeGenericFuncDesc result = call;
    for (Class<? extends RowModeRepair> repair : ALL) {
      result = isOn(repair) ? repaired(repair, result) : result;
    }
    return result;
  }

  /** The same, for one repair. */
  public static ExprNodeGenericFuncDesc repaired(Class<?> repair, ExprNodeGenericFuncDesc call) {
    return standIn(repair, call, true).map(it -> it.in(call)).orElse(call);
  }

  /** Returns the function that is to fold some constants. */
  public static GenericUDF folding(
      Class<?> repair, GenericUDF function, List<ExprNodeDesc> operands) {
    if (operands.stream().anyMatch(ExprNodeColumnDesc.class::isInstance)) {
      return function;
    }
    ExprNodeGenericFuncDesc call =
        new ExprNodeGenericFuncDesc(TypeInfoFactory.voidTypeInfo, function, operands);
    return standIn(repair, call, false).map(GenericUDF.class::cast).orElse(function);
  }

  /** Edits the operators that run in row mode, in tasks or in the server's own fetch. */
  public static void edit(Class<?> repair, ParseContext context, List<Task<?>> tasks) {
    for (ExprNodeGenericFuncDesc call : Computations.callsIn(RowOperators.of(context, tasks))) {
      standIn(repair, call, !tasks.isEmpty())
          .map(it -> it.in(call))
          .ifPresent(
              it -> {
                call.setGenericUDF(it.getGenericUDF());
                call.setChildren(it.getChildren());
              });
    }
  }

  static final class Compiled {
    @Advice.OnMethodExit
    static void exit(
        @Owner Class<?> repair,
        @Advice.Argument(0) ParseContext context,
        @Advice.Argument(1) List<Task<?>> tasks) {
      edit(repair, context, tasks);
    }
  }

  static final class Adapting {
    @Advice.OnMethodEnter
    static void enter(
        @Owner Class<?> repair,
        @Advice.Argument(value = 0, readOnly = false) ExprNodeGenericFuncDesc call) {
      call = repaired(repair, call);
    }
  }

  static final class Folding {
    @Advice.OnMethodEnter
    static void enter(
        @Owner Class<?> repair,
        @Advice.Argument(value = 0, readOnly = false) GenericUDF function,
        @Advice.Argument(1) List<ExprNodeDesc> operands) {
      function = folding(repair, function, operands);
    }
  }
}
