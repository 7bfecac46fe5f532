package io.propolis.rules.repair.grouping;

import static net.bytebuddy.matcher.ElementMatchers.named;
import static net.bytebuddy.matcher.ElementMatchers.takesArguments;

import io.propolis.weave.Current;
import io.propolis.weave.JoinPoint;
import io.propolis.weave.WovenRepair;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import net.bytebuddy.asm.Advice;
import org.apache.hadoop.hive.ql.exec.GroupByOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.ReduceSinkOperator;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFCount;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFMacro;
import org.apache.hadoop.hive.serde2.objectinspector.ConstantObjectInspector;
import org.jspecify.annotations.Nullable;

/**
 * Lets a DISTINCT function run whose further arguments are constants.
 *
 * <p>All arguments of such a function travel as keys of the shuffle, and the reducer gets them as
 * columns. {@code percentile_approx(DISTINCT x, 0.5)} insists on a constant there, so it gets the
 * constant back.
 *
 * <p>For {@code count(DISTINCT x, 'a')}, the vectorizer looks for a map-side count that takes a
 * constant, and there is none. It gets the count of {@code x}. Nothing reads that result, since the
 * reducer counts the keys.
 */
public final class RepairDistinctWithConstant extends WovenRepair {
  private static final String ANALYZER = "parse.SemanticAnalyzer";

  /** The name of an argument in the reducer, with the numbers of the function and the argument. */
  private static final Pattern ARGUMENT = Pattern.compile("KEY\\._col\\d+:(\\d+)\\._col(\\d+)");

  /** The shuffle for whose reducer the analyzer is building the functions. */
  private static final Current.Slot<ReduceSinkOperator> SHUFFLE =
      new Current.Slot<>(ReduceSinkOperator.class);

  public RepairDistinctWithConstant() {
    super(
        "Runs a DISTINCT function whose further arguments are constants",
        JoinPoint.ql(ANALYZER, "genGroupByPlanGroupByOperator", WholeReducer.class),
        JoinPoint.ql(ANALYZER, "genGroupByPlanGroupByOperator1", MergingReducer.class),
        JoinPoint.ql(ANALYZER, "getGenericUDAFEvaluator", Resolving.class),
        JoinPoint.ql(ANALYZER, "getGenericUDAFInfo", Initializing.class),
        JoinPoint.ql(
            "optimizer.physical.Vectorizer",
            named("getVectorAggregationDesc").and(takesArguments(6)),
            Vectorizing.class));
  }

  @Override
  public String ticket() {
    return "HIVE-29197";
  }

  /** The analyzer starts on the reducer of an operator, or has finished it. */
  public static void reduces(@Nullable Operator<?> input) {
    SHUFFLE.set(input instanceof ReduceSinkOperator ? (ReduceSinkOperator) input : null);
  }

  /** Puts the constants back among the arguments of a function other than a count. */
  public static void restoreConstants(List<ExprNodeDesc> arguments) throws SemanticException {
    ReduceSinkOperator shuffle = SHUFFLE.get();
    for (int i = 1; shuffle != null && i < arguments.size(); i++) {
      ExprNodeDesc origin = origin(arguments.get(i), shuffle);
      if (origin != null
          && origin.getWritableObjectInspector() instanceof ConstantObjectInspector
          && acts(RepairDistinctWithConstant.class)) {
        arguments.set(i, underNameOf(arguments.get(i), origin));
      }
    }
  }

  /**
   * The reducer tells by the text of each argument which rows are the function's, and would give it
   * the rows of another for a bare constant. A macro of Hive's has the value, and the key's text.
   */
  private static ExprNodeDesc underNameOf(ExprNodeDesc key, ExprNodeDesc constant)
      throws SemanticException {
    return ExprNodeGenericFuncDesc.newInstance(
        new GenericUDFMacro(
            key.getExprString(), constant.clone(), new ArrayList<>(), new ArrayList<>()),
        new ArrayList<>());
  }

  private static @Nullable ExprNodeDesc origin(ExprNodeDesc argument, ReduceSinkOperator shuffle) {
    Matcher name =
        ARGUMENT.matcher(
            argument instanceof ExprNodeColumnDesc
                ? ((ExprNodeColumnDesc) argument).getColumn()
                : "");
    if (!name.matches()) {
      return null;
    }
    List<Integer> keys =
        shuffle.getConf().getDistinctColumnIndices().get(Integer.parseInt(name.group(1)));
    ExprNodeDesc key =
        shuffle.getConf().getKeyCols().get(keys.get(Integer.parseInt(name.group(2))));
    Operator<?> parent = shuffle.getParentOperators().get(0);
    return key instanceof ExprNodeColumnDesc && parent instanceof GroupByOperator
        ? parent.getColumnExprMap().get(((ExprNodeColumnDesc) key).getColumn())
        : key;
  }

  /** Returns the arguments for which the vectorizer is to find a function. */
  public static List<ExprNodeDesc> vectorized(String function, List<ExprNodeDesc> arguments) {
    return function.equalsIgnoreCase("count")
            && arguments.size() > 1
            && arguments.stream().skip(1).allMatch(ExprNodeConstantDesc.class::isInstance)
            && acts(RepairDistinctWithConstant.class)
        ? arguments.subList(0, 1)
        : arguments;
  }

  static final class WholeReducer {
    @Advice.OnMethodEnter
    static void enter(@Advice.Argument(3) Operator<?> shuffle) {
      reduces(shuffle);
    }

    @Advice.OnMethodExit(onThrowable = Throwable.class)
    static void exit() {
      reduces(null);
    }
  }

  static final class MergingReducer {
    @Advice.OnMethodEnter
    static void enter(@Advice.Argument(2) Operator<?> shuffle) {
      reduces(shuffle);
    }

    @Advice.OnMethodExit(onThrowable = Throwable.class)
    static void exit() {
      reduces(null);
    }
  }

  static final class Resolving {
    @Advice.OnMethodEnter
    static void enter(
        @Advice.Argument(0) String function, @Advice.Argument(1) List<ExprNodeDesc> arguments)
        throws SemanticException {
      if (!function.equalsIgnoreCase("count")) {
        restoreConstants(arguments);
      }
    }
  }

  static final class Initializing {
    @Advice.OnMethodEnter
    static void enter(
        @Advice.Argument(0) GenericUDAFEvaluator function,
        @Advice.Argument(2) List<ExprNodeDesc> arguments)
        throws SemanticException {
      if (!(function instanceof GenericUDAFCount.GenericUDAFCountEvaluator)) {
        restoreConstants(arguments);
      }
    }
  }

  static final class Vectorizing {
    @Advice.OnMethodEnter
    static void enter(
        @Advice.Argument(0) String function,
        @Advice.Argument(value = 1, readOnly = false) List<ExprNodeDesc> arguments) {
      arguments = vectorized(function, arguments);
    }
  }
}
