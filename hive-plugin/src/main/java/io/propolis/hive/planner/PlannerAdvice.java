package io.propolis.hive.planner;

import static net.bytebuddy.matcher.ElementMatchers.named;
import static net.bytebuddy.matcher.ElementMatchers.takesArgument;
import static net.bytebuddy.matcher.ElementMatchers.takesArguments;

import io.propolis.api.Phase;
import io.propolis.weave.JoinPoint;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import net.bytebuddy.asm.Advice;
import org.apache.calcite.plan.RelOptPredicateList;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.hep.HepProgramBuilder;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.Context;
import org.apache.hadoop.hive.ql.parse.CalcitePlanner;
import org.apache.hadoop.hive.ql.parse.PrunedPartitionList;
import org.jspecify.annotations.Nullable;

/**
 * The code that is copied into Hive's planner. It runs as part of Hive's classes, so it only hands
 * over to public methods of {@link Planning}.
 */
public final class PlannerAdvice {
  private static final String ACTION = "parse.CalcitePlanner$CalcitePlannerAction";

  private PlannerAdvice() {}

  public static List<JoinPoint> joinPoints() {
    return Arrays.asList(
        JoinPoint.ql("parse.CalcitePlanner", "logicalPlan", LogicalPlan.class),
        JoinPoint.ql(
            "optimizer.calcite.reloperators.HiveAggregate",
            named("deriveRowType").and(takesArguments(0)),
            AggregateType.class),
        new JoinPoint(
            "org.apache.calcite.rel.metadata.RelMdPredicates",
            named("getPredicates")
                .and(takesArgument(0, named("org.apache.calcite.rel.core.Aggregate"))),
            AggregatePredicates.class),
        JoinPoint.ql(ACTION, "applyMaterializedViewRewritingByText", ViewsByText.class),
        JoinPoint.ql(ACTION, "removeSubqueries", Subqueries.class),
        JoinPoint.ql(ACTION, "applyPreJoinOrderingTransforms", PreJoin.class),
        JoinPoint.ql(ACTION, "generatePartialProgram", Step.class),
        JoinPoint.ql(ACTION, "applyJoinOrderingTransform", JoinOrder.class),
        JoinPoint.ql(ACTION, "applyPostJoinOrderingTransform", PostJoin.class));
  }

  static final class LogicalPlan {
    @Advice.OnMethodEnter
    static PlannerHooks enter(
        @Advice.This CalcitePlanner planner,
        @Advice.FieldValue("conf") HiveConf conf,
        @Advice.FieldValue("ctx") Context context,
        @Advice.FieldValue("prunedPartitions") Map<String, PrunedPartitionList> partitions,
        @Advice.FieldValue("forViewCreation") boolean createsView,
        @Advice.FieldValue("mvRebuildMode") Enum<?> rebuildMode) {
      return Planning.open(
          planner, conf, context, partitions, createsView || !rebuildMode.name().equals("NONE"));
    }

    @Advice.OnMethodExit(onThrowable = Throwable.class)
    static void exit(
        @Advice.Enter PlannerHooks outer, @Advice.Return(readOnly = false) @Nullable RelNode plan) {
      plan = Planning.close(outer, plan);
    }
  }

  static final class AggregateType {
    @Advice.OnMethodExit
    static void exit(
        @Advice.This Aggregate aggregate, @Advice.Return(readOnly = false) RelDataType type) {
      type = Planning.current().rowType(aggregate, type);
    }
  }

  static final class AggregatePredicates {
    @Advice.OnMethodExit
    static void exit(
        @Advice.Argument(0) Aggregate aggregate,
        @Advice.Return(readOnly = false) RelOptPredicateList predicates) {
      predicates = Planning.current().predicates(aggregate, predicates);
    }
  }

  static final class ViewsByText {
    @Advice.OnMethodExit
    static void exit() {
      Planning.current().afterViewsByText();
    }
  }

  static final class Subqueries {
    @Advice.OnMethodEnter
    static void enter(@Advice.Argument(value = 0, readOnly = false) RelNode plan) {
      plan = Planning.current().beforeSubqueries(plan);
    }
  }

  static final class PreJoin {
    @Advice.OnMethodEnter
    static void enter(@Advice.Argument(value = 0, readOnly = false) RelNode plan) {
      plan = Planning.current().beforePreJoin(plan);
    }

    @Advice.OnMethodExit
    static void exit(@Advice.Return(readOnly = false) RelNode plan) {
      plan = Planning.current().afterPreJoin(plan);
    }
  }

  static final class Step {
    @Advice.OnMethodEnter
    static void enter(
        @Advice.Argument(0) HepProgramBuilder program,
        @Advice.Argument(value = 3, readOnly = false) RelOptRule[] rules) {
      rules = Planning.current().beforeStep(program, rules);
    }
  }

  static final class JoinOrder {
    @Advice.OnMethodEnter
    static void enter(@Advice.Argument(value = 0, readOnly = false) RelNode plan) {
      plan = Planning.current().before(Phase.JOIN_ORDER, plan);
    }
  }

  static final class PostJoin {
    @Advice.OnMethodEnter
    static void enter(@Advice.Argument(value = 0, readOnly = false) RelNode plan) {
      plan = Planning.current().before(Phase.POST_JOIN, plan);
    }

    @Advice.OnMethodExit
    static void exit(@Advice.Return(readOnly = false) RelNode plan) {
      plan = Planning.current().afterPostJoin(plan);
    }
  }
}
