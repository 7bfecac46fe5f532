package io.propolis.rules.repair.window;

import io.propolis.api.Hazards;
import io.propolis.api.RepairRule;
import io.propolis.api.plan.AggregateCalls;
import io.propolis.api.plan.Calls;
import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.Subplans;
import java.util.Collections;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.rex.RexWindow;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.tools.RelBuilder;

/**
 * Gives NULL for a frame that holds only NULLs, in {@code first_value(v) IGNORE NULLS OVER (ORDER
 * BY id ROWS BETWEEN CURRENT ROW AND 2 FOLLOWING)}, and in {@code last_value}.
 *
 * <p>Hive streams such a frame, and for the last rows of a partition keeps a value that has left
 * it. That is the value to give unless the frame has none, so the repair counts the frame's values.
 *
 * <p>This needs CBO, and an argument that is not random. {@link RepairMovingFrame} has the other
 * cases.
 */
public final class RepairFrameOfNulls extends RepairRule<Project> {
  /** Creates the rule. */
  public RepairFrameOfNulls() {
    super(
        Project.class,
        project ->
            Subplans.hasWindow(project, RepairFrameOfNulls::keepsStaleValue)
                && !guarded(project).equals(project.getProjects()),
        "Keeps IGNORE NULLS from giving a value that has left the frame");
  }

  /** A second argument is the older spelling of IGNORE NULLS. */
  private static boolean keepsStaleValue(RexOver over) {
    RexWindow window = over.getWindow();
    return Expressions.nameOf(over).matches("(first|last)_value")
        && (over.ignoreNulls()
            || (over.getOperands().size() == 2 && over.getOperands().get(1).isAlwaysTrue()))
        && window.isRows()
        && !window.getLowerBound().isUnbounded()
        && !window.getUpperBound().isUnbounded()
        && window.getUpperBound().isFollowing()
        && Hazards.isDeterministic(over.getOperands().get(0));
  }

  private static List<RexNode> guarded(Project project) {
    return new RexShuttle() {
      @Override
      public RexNode visitCall(RexCall call) {
        return isGuard(call, project) ? call : super.visitCall(call);
      }

      @Override
      public RexNode visitOver(RexOver over) {
        return keepsStaleValue(over) ? guard(over, project) : over;
      }
    }.apply(project.getProjects());
  }

  private static boolean isGuard(RexCall call, Project project) {
    if (!call.isA(SqlKind.CASE) || !(call.getOperands().get(1) instanceof RexOver)) {
      return false;
    }
    RexOver over = (RexOver) call.getOperands().get(1);
    return keepsStaleValue(over) && call.equals(guard(over, project));
  }

  private static RexNode guard(RexOver over, Project project) {
    RexBuilder rexBuilder = project.getCluster().getRexBuilder();
    List<RexNode> value = over.getOperands().subList(0, 1);
    AggregateCall count =
        AggregateCalls.of(
            "count",
            Collections.singletonList(0),
            RexUtil.types(value),
            rexBuilder.getTypeFactory());
    RexWindow window = over.getWindow();
    RexNode values =
        rexBuilder.makeOver(
            count.getType(),
            count.getAggregation(),
            value,
            window.partitionKeys,
            window.orderKeys,
            window.getLowerBound(),
            window.getUpperBound(),
            /* rows= */ true,
            /* allowPartial= */ true,
            /* nullWhenCountZero= */ false,
            /* distinct= */ false,
            /* ignoreNulls= */ false);
    Calls calls = new Calls(project);
    return calls.onlyIf(
        rexBuilder.makeCall(SqlStdOperatorTable.GREATER_THAN, values, calls.bigint(0)), over);
  }

  @Override
  protected RelNode rewrite(Project project, RelBuilder builder) {
    return project.copy(
        project.getTraitSet(), project.getInput(), guarded(project), project.getRowType());
  }
}
