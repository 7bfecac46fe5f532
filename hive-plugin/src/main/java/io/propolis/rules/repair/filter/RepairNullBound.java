package io.propolis.rules.repair.filter;

import io.propolis.api.Hazards;
import io.propolis.api.Phase;
import io.propolis.api.Place;
import io.propolis.api.Plans;
import io.propolis.api.plan.Between;
import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.Inlining;
import io.propolis.api.plan.Nulls;
import io.propolis.api.plan.Subplans;
import io.propolis.weave.Current.Slot;
import io.propolis.weave.JoinPoint;
import io.propolis.weave.WovenRepair;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import net.bytebuddy.asm.Advice;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.hadoop.hive.ql.optimizer.calcite.rules.HivePointLookupOptimizerRule;
import org.jspecify.annotations.Nullable;

/**
 * Lets one bound decide a BETWEEN whose other bound is NULL. Hive's function gives NULL there, so
 * {@code day NOT BETWEEN first AND last} loses the days before an open period. Its optimizer also
 * makes that of {@code day < first OR day > last}.
 *
 * <p>Hive spells every BETWEEN out while it reads the query, and the repair keeps it from forming
 * one again. A plain BETWEEN is formed where NULL counts as false, as in the condition of a range
 * join.
 *
 * <p>Two comparisons have their value twice, so a condition doubles with each such projection that
 * Hive pushes it through. Where many are stacked, or the value is random or large, the BETWEEN is
 * formed all the same, and runs as a {@link BetweenMacro}.
 */
public final class RepairNullBound extends WovenRepair {
  private static final String RULE = "optimizer.calcite.rules.HivePointLookupOptimizerRule";

  private static final int LARGEST_REPEATED = 100;
  private static final int MAX_STACKED = 3;

  /** The plan in which Hive's rule is at a projection. */
  private static final Slot<RelNode> PLAN = new Slot<>(RelNode.class);

  public RepairNullBound() {
    super(
        "Lets one bound decide a range test whose other bound is NULL",
        JoinPoint.ql(RULE, "analyzeRexNode", Forming.class),
        JoinPoint.ql("optimizer.calcite.HiveRexExecutorImpl", "reduce", Folding.class),
        JoinPoint.ql(RULE + "$ProjectionExpressions", "onMatch", Projecting.class),
        JoinPoint.ql(
            "parse.type.TypeCheckProcFactory$DefaultExprProcessor",
            "getXpathOrFuncExprNodeDesc",
            BetweenMacro.Reading.class));
  }

  @Override
  public List<Place> places() {
    return Collections.singletonList(Place.after(Phase.POST_JOIN));
  }

  @Override
  public RelNode edit(RelNode rel) {
    RexBuilder rexBuilder = rel.getCluster().getRexBuilder();
    return Plans.expressions(rel).isEmpty()
        ? rel
        : rel.accept(
            new Faulty(
                !(rel instanceof Project),
                (call, between) -> BetweenMacro.marked(rexBuilder, call)));
  }

  /** Notes the plan in which Hive's rule starts on a projection, or with null that it is done. */
  public static void reach(@Nullable RelNode plan) {
    PLAN.set(plan);
  }

  /** Returns the constants that Hive is to fold. It would ask its own function about a BETWEEN. */
  public static List<RexNode> foldable(RexBuilder rexBuilder, List<RexNode> constants) {
    List<RexNode> spelled =
        new Faulty(false, (call, between) -> between.spelledOut(rexBuilder)).apply(constants);
    return !spelled.equals(constants) && acts(RepairNullBound.class) ? spelled : constants;
  }

  /** Hive has rewritten a condition or a value. Returns whether it must keep the old one. */
  public static boolean spoils(HivePointLookupOptimizerRule rule, RexNode before, RexNode after) {
    if (after.equals(before)) {
      return false;
    }
    boolean tested = !(rule instanceof HivePointLookupOptimizerRule.ProjectionExpressions);
    List<RexNode> formed = faultyValues(after, tested);
    return !formed.isEmpty()
        && faultyValues(before, tested).isEmpty()
        && formed.stream().allMatch(RepairNullBound::mayRepeat)
        && (tested
            || Subplans.mostOnOnePath(
                    Objects.requireNonNull(PLAN.get()), RepairNullBound::testsRange)
                <= MAX_STACKED)
        && acts(RepairNullBound.class);
  }

  private static List<RexNode> faultyValues(RexNode expression, boolean tested) {
    List<RexNode> values = new ArrayList<>();
    expression.accept(
        new Faulty(
            tested,
            (call, between) -> {
              values.add(between.value);
              return call;
            }));
    return values;
  }

  private static boolean mayRepeat(RexNode value) {
    return Hazards.isDeterministic(value) && Inlining.size(value) <= LARGEST_REPEATED;
  }

  private static boolean testsRange(RelNode rel) {
    return rel instanceof Project
        && Plans.expressions(rel).stream()
            .flatMap(value -> Plans.parts(value).stream())
            .anyMatch(part -> part.isA(EnumSet.of(SqlKind.AND, SqlKind.OR, SqlKind.BETWEEN)));
  }

  /** Replaces each BETWEEN whose NULL could be told from the right answer. */
  private static final class Faulty extends RexShuttle {
    /** Whether only "true or not" is asked of the expression at hand. */
    private final boolean tested;

    private final BiFunction<RexCall, Between, RexNode> replacement;

    Faulty(boolean tested, BiFunction<RexCall, Between, RexNode> replacement) {
      this.tested = tested;
      this.replacement = replacement;
    }

    @Override
    public RexNode visitOver(RexOver over) {
      return tested ? new Faulty(false, replacement).visitOver(over) : super.visitOver(over);
    }

    @Override
    public RexNode visitCall(RexCall call) {
      List<RexNode> operands = new ArrayList<>();
      for (RexNode operand : call.getOperands()) {
        boolean inOperand = Nulls.countsAsFalse(call, operands.size(), tested);
        operands.add(
            operand.accept(inOperand == tested ? this : new Faulty(inOperand, replacement)));
      }
      RexCall visited =
          operands.equals(call.getOperands()) ? call : call.clone(call.getType(), operands);
      return Between.of(visited)
          .filter(this::mayErr)
          .map(between -> replacement.apply(visited, between))
          .orElse(visited);
    }

    private boolean mayErr(Between between) {
      return (between.negated || !tested) && (mayBeNull(between.low) || mayBeNull(between.high));
    }

    /** A constant that Hive has yet to fold has a nullable type too. */
    private static boolean mayBeNull(RexNode bound) {
      return RexUtil.isNull(bound)
          || (bound.getType().isNullable() && !Expressions.columns(bound).isEmpty());
    }
  }

  static final class Folding {
    @Advice.OnMethodEnter
    static void enter(
        @Advice.Argument(0) RexBuilder rexBuilder,
        @Advice.Argument(value = 1, readOnly = false) List<RexNode> constants) {
      constants = foldable(rexBuilder, constants);
    }
  }

  static final class Projecting {
    @Advice.OnMethodEnter
    static void enter(@Advice.Argument(0) RelOptRuleCall call) {
      reach(call.getPlanner().getRoot());
    }

    @Advice.OnMethodExit(onThrowable = Throwable.class)
    static void exit() {
      reach(null);
    }
  }

  static final class Forming {
    @Advice.OnMethodExit
    static void exit(
        @Advice.This HivePointLookupOptimizerRule rule,
        @Advice.Argument(1) RexNode before,
        @Advice.Return(readOnly = false) RexNode after) {
      if (spoils(rule, before, after)) {
        after = before;
      }
    }
  }
}
