package io.propolis.hive.workaround;

import io.propolis.api.Hazards;
import io.propolis.api.Phase;
import io.propolis.api.Place;
import io.propolis.api.Repair;
import io.propolis.api.plan.Between;
import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.Nulls;
import io.propolis.hive.install.JoinPoint;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import net.bytebuddy.asm.Advice;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.hadoop.hive.ql.optimizer.calcite.rules.HivePointLookupOptimizerRule;

/**
 * Lets one bound decide a BETWEEN whose other bound is NULL. Hive's function gives NULL there, so
 * {@code day NOT BETWEEN first AND last} loses the days before an open period. Its optimizer also
 * makes that of {@code day < first OR day > last}.
 *
 * <p>The repair spells such a BETWEEN out, and keeps Hive from forming one. A plain BETWEEN stays
 * where NULL counts as false, as in the condition of a range join.
 */
// Assigning to a parameter is how advice replaces a result.
@SuppressWarnings({"UnusedVariable", "UnusedMethod"})
public final class RepairNullBound extends Workaround implements Repair {
  public RepairNullBound() {
    super(Scope.EVERY_PLAN, "Lets one bound decide a range test whose other bound is NULL");
  }

  @Override
  public List<JoinPoint> joinPoints() {
    return Collections.singletonList(
        JoinPoint.ql(
            "optimizer.calcite.rules.HivePointLookupOptimizerRule",
            "analyzeRexNode",
            Forming.class));
  }

  @Override
  List<Place> places() {
    return Collections.singletonList(Place.after(Phase.SUBQUERIES));
  }

  @Override
  RelNode edit(RelNode rel) {
    RexBuilder rexBuilder = rel.getCluster().getRexBuilder();
    boolean tests = rel instanceof Filter || rel instanceof Join;
    if (!tests && !(rel instanceof Project)) {
      return rel;
    }
    return rel.accept(new Speller(rexBuilder, tests));
  }

  /** Hive has rewritten a condition or a value. Returns whether it must keep the old one. */
  public static boolean spoils(
      HivePointLookupOptimizerRule rule, RexBuilder rexBuilder, RexNode before, RexNode after) {
    Speller speller =
        new Speller(
            rexBuilder, !(rule instanceof HivePointLookupOptimizerRule.ProjectionExpressions));
    return !after.equals(before)
        && isOn(RepairNullBound.class)
        && !speller.apply(after).equals(after)
        && speller.apply(before).equals(before)
        && acts(RepairNullBound.class);
  }

  /** Spells out each BETWEEN whose NULL could be told from the right answer. */
  private static final class Speller extends RexShuttle {
    private final RexBuilder rexBuilder;

    /** Whether only "true or not" is asked of the expression at hand. */
    private final boolean tested;

    Speller(RexBuilder rexBuilder, boolean tested) {
      this.rexBuilder = rexBuilder;
      this.tested = tested;
    }

    @Override
    public RexNode visitOver(RexOver over) {
      return tested ? new Speller(rexBuilder, false).visitOver(over) : super.visitOver(over);
    }

    @Override
    public RexNode visitCall(RexCall call) {
      List<RexNode> operands = new ArrayList<>();
      for (RexNode operand : call.getOperands()) {
        boolean inOperand = Nulls.countsAsFalse(call, operands.size(), tested);
        operands.add(
            operand.accept(inOperand == tested ? this : new Speller(rexBuilder, inOperand)));
      }
      if (call.isA(SqlKind.AND) && !operands.equals(call.getOperands())) {
        // A filter's condition must be flat.
        operands = RexUtil.flattenAnd(operands);
      }
      RexNode visited =
          operands.equals(call.getOperands()) ? call : call.clone(call.getType(), operands);
      return Between.of(visited)
          .filter(this::mayErr)
          .map(it -> it.spelledOut(rexBuilder))
          .orElse(visited);
    }

    private boolean mayErr(Between between) {
      return (between.negated || !tested)
          && (mayBeNull(between.low) || mayBeNull(between.high))
          && Hazards.isDeterministic(between.value);
    }

    /** A constant that Hive has yet to fold has a nullable type too. */
    private static boolean mayBeNull(RexNode bound) {
      return RexUtil.isNull(bound)
          || (bound.getType().isNullable() && !Expressions.columns(bound).isEmpty());
    }
  }

  static final class Forming {
    @Advice.OnMethodExit
    static void exit(
        @Advice.This HivePointLookupOptimizerRule rule,
        @Advice.Argument(0) RexBuilder rexBuilder,
        @Advice.Argument(1) RexNode before,
        @Advice.Return(readOnly = false) RexNode after) {
      if (spoils(rule, rexBuilder, before, after)) {
        after = before;
      }
    }
  }
}
