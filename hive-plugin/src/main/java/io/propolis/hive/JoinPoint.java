package io.propolis.hive;

import static net.bytebuddy.matcher.ElementMatchers.isConstructor;
import static net.bytebuddy.matcher.ElementMatchers.named;
import static net.bytebuddy.matcher.ElementMatchers.takesArgument;
import static net.bytebuddy.matcher.ElementMatchers.takesArguments;

import java.util.Arrays;
import java.util.List;
import net.bytebuddy.asm.Advice;
import net.bytebuddy.asm.AsmVisitorWrapper;
import net.bytebuddy.description.method.MethodDescription;
import net.bytebuddy.description.type.TypeDescription;
import net.bytebuddy.matcher.ElementMatcher;

/** A method of Hive's and the advice that goes into it. */
final class JoinPoint {
  private static final String QL = "org.apache.hadoop.hive.ql.";
  private static final String ACTION = QL + "parse.CalcitePlanner$CalcitePlannerAction";
  private static final String CONF = "org.apache.hadoop.hive.conf.HiveConf";
  private static final String METADATA = "org.apache.calcite.rel.metadata.RelMetadataQuery";

  private final String className;
  private final ElementMatcher<? super MethodDescription> method;
  private final Class<?> advice;

  private JoinPoint(
      String className, ElementMatcher<? super MethodDescription> method, Class<?> advice) {
    this.className = className;
    this.method = method;
    this.advice = advice;
  }

  /** Lists everything that Propolis changes in Hive. */
  static List<JoinPoint> all() {
    return Arrays.asList(
        new JoinPoint(
            QL + "Driver", named("compile").and(takesArguments(3)), StatementAdvice.Compile.class),
        new JoinPoint(
            QL + "Compiler", named("handleException"), StatementAdvice.HandleException.class),
        new JoinPoint(
            QL + "cache.results.QueryResultsCache$LookupInfo",
            isConstructor().and(takesArgument(0, String.class)),
            StatementAdvice.CacheKey.class),
        new JoinPoint(
            QL + "parse.ColumnAccessAnalyzer",
            named("analyzeColumnAccess"),
            StatementAdvice.ColumnAccess.class),
        new JoinPoint(
            QL + "reexec.ReExecDriver", isConstructor(), StatementAdvice.Strategies.class),
        new JoinPoint(
            QL + "parse.CalcitePlanner", named("genOPTree"), StatementAdvice.Operators.class),
        new JoinPoint(
            QL + "parse.CalcitePlanner",
            named("getOptimizedAST").and(takesArguments(1)),
            StatementAdvice.Ast.class),
        new JoinPoint(
            QL + "parse.SemanticAnalyzer",
            named("recommendName"),
            StatementAdvice.RecommendedName.class),
        new JoinPoint(
            QL + "parse.CalcitePlanner", named("logicalPlan"), PlannerAdvice.LogicalPlan.class),
        new JoinPoint(
            QL + "optimizer.calcite.reloperators.HiveAggregate",
            named("deriveRowType").and(takesArguments(0)),
            PlannerAdvice.AggregateType.class),
        new JoinPoint(
            ACTION, named("applyMaterializedViewRewritingByText"), PlannerAdvice.ViewsByText.class),
        new JoinPoint(ACTION, named("removeSubqueries"), PlannerAdvice.Subqueries.class),
        new JoinPoint(ACTION, named("applyPreJoinOrderingTransforms"), PlannerAdvice.PreJoin.class),
        new JoinPoint(ACTION, named("generatePartialProgram"), PlannerAdvice.Step.class),
        new JoinPoint(ACTION, named("applyJoinOrderingTransform"), PlannerAdvice.JoinOrder.class),
        new JoinPoint(
            ACTION, named("applyPostJoinOrderingTransform"), PlannerAdvice.PostJoin.class),
        new JoinPoint(
            QL + "optimizer.calcite.rules.HiveRelFieldTrimmer",
            named("rewriteGBConstantKeys"),
            DetourAdvice.ConstantKeys.class),
        new JoinPoint(
            QL + "optimizer.calcite.rules.HiveRelFieldTrimmer",
            named("generateNewGroupset"),
            DetourAdvice.DeterminedKeys.class),
        new JoinPoint(
            QL + "optimizer.SharedWorkOptimizer",
            named("validPreConditions"),
            DetourAdvice.SharedWork.class),
        new JoinPoint(
            QL + "optimizer.ParallelEdgeFixer",
            named("extractColumnName"),
            DetourAdvice.NamelessKey.class),
        new JoinPoint(
            QL + "optimizer.SharedWorkOptimizer",
            named("compareOperator"),
            DetourAdvice.SharedLateralView.class),
        new JoinPoint(
            QL + "optimizer.calcite.rules.HiveRelDecorrelator",
            named("decorrelateRel")
                .and(takesArgument(0, named("org.apache.calcite.rel.core.Values"))),
            DetourAdvice.DecorrelatedValues.class),
        new JoinPoint(
            QL + "parse.SemanticAnalyzer",
            named("parseJoinCondPopulateAlias"),
            DetourAdvice.JoinCondition.class),
        new JoinPoint(
            QL + "optimizer.stats.annotation.StatsRulesProcFactory$FilterStatsRule",
            named("rewriteBetweenToIn"),
            DetourAdvice.Between.class),
        new JoinPoint(CONF, named("getConfSystemProperties"), ServerOptions.NewConf.class),
        new JoinPoint(
            CONF,
            isConstructor().and(takesArguments(1)).and(takesArgument(0, named(CONF))),
            ServerOptions.CopiedConf.class),
        new JoinPoint(
            QL + "exec.FunctionRegistry", named("cloneGenericUDF"), SurrogateKeyCopy.OnClone.class),
        new JoinPoint(METADATA, named("getDistinctRowCount"), DetourAdvice.DistinctRows.class),
        new JoinPoint(METADATA, named("getSelectivity"), DetourAdvice.Selectivity.class));
  }

  String className() {
    return className;
  }

  boolean existsIn(Class<?> type) {
    return TypeDescription.ForLoadedType.of(type).getDeclaredMethods().filter(method).size() == 1;
  }

  AsmVisitorWrapper weaver() {
    return Advice.to(advice).on(method);
  }

  @Override
  public String toString() {
    return className + " with a method such that " + method;
  }
}
