package io.propolis.rules.repair;

import io.propolis.api.HiveRule;
import io.propolis.api.Patterns;
import io.propolis.api.Repair;
import io.propolis.api.Verdict;
import io.propolis.rules.common.Calls;
import io.propolis.rules.common.Expressions;
import io.propolis.rules.common.Projections;
import io.propolis.rules.common.Subplans;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.rex.RexWindow;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.tools.RelBuilder;

/**
 * Keeps tied rows together in a RANGE frame that is ordered by a FLOAT or DOUBLE, as in {@code
 * sum(v) OVER (ORDER BY d)}.
 *
 * <p>Hive's vectorized window compares such keys by reference, so no two are equal, and CURRENT ROW
 * means one row in place of all its peers. The row-mode operator is right. So the function is made
 * to depend on {@code ntile(1)} over the same rows, which is always 1 and never vectorized.
 */
public final class RepairWindowTies extends HiveRule<Project> implements Repair {
  private static final String ROW_MODE_FUNCTION = "ntile";

  /** Creates the rule. */
  public RepairWindowTies() {
    super(
        Patterns.any(Project.class, RepairWindowTies::isEndangered),
        "Keeps rows that tie on a floating-point key in one RANGE frame");
  }

  private static boolean isEndangered(Project project) {
    return Subplans.hasWindow(project, over -> losesTies(over, project));
  }

  private static boolean losesTies(RexOver over, Project project) {
    RexWindow window = over.getWindow();
    return !window.isRows()
        && (window.getLowerBound().isCurrentRow() || window.getUpperBound().isCurrentRow())
        && window.orderKeys.stream()
            .anyMatch(key -> SqlTypeUtil.isApproximateNumeric(key.left.getType()))
        && !Subplans.hasWindow(project, other -> forcesRowMode(other, window));
  }

  /** Hive computes the functions of one partitioning and order in one operator. */
  private static boolean forcesRowMode(RexOver over, RexWindow window) {
    return Expressions.nameOf(over).equals(ROW_MODE_FUNCTION)
        && over.getWindow().partitionKeys.equals(window.partitionKeys)
        && over.getWindow().orderKeys.equals(window.orderKeys);
  }

  @Override
  protected Optional<Project> match(RelOptRuleCall call) {
    return Optional.of(call.rel(0));
  }

  @Override
  protected Verdict correct(Project project) {
    return Verdict.yes();
  }

  @Override
  protected RelNode rewrite(Project project, RelBuilder builder) {
    Calls calls = new Calls(project);
    RelNode input = project.getInput();
    List<RexNode> ownColumns = new ArrayList<>();
    // Hive spells a typed NULL with a CAST only once, so two windows with one in a key would
    // differ. So would two with rand().
    RexShuttle stableKeys =
        new RexShuttle() {
          @Override
          public RexNode visitCall(RexCall call) {
            if (Expressions.isDeterministic(call)
                && call.getOperands().stream()
                    .noneMatch(part -> RexUtil.isNullLiteral(part, false))) {
              return super.visitCall(call);
            }
            if (!ownColumns.contains(call)) {
              ownColumns.add(call);
            }
            return new RexInputRef(
                Subplans.width(input) + ownColumns.indexOf(call), call.getType());
          }
        };
    RexShuttle inRowMode =
        new RexShuttle() {
          @Override
          public RexNode visitOver(RexOver over) {
            return losesTies(over, project) ? besideTile(over, stableKeys, calls) : over;
          }
        };
    List<RexNode> values = inRowMode.apply(project.getProjects());
    return Calls.conform(
        ownColumns.isEmpty() ? input : Projections.appending(input, ownColumns),
        values,
        project.getRowType());
  }

  private static RexNode besideTile(RexOver over, RexShuttle keyEdit, Calls calls) {
    RexWindow window = keyEdit.visitWindow(over.getWindow());
    RexNode function =
        new RexShuttle() {
          @Override
          public RexWindow visitWindow(RexWindow old) {
            return window;
          }
        }.visitOver(over);
    RexNode one = calls.literal(1);
    RexNode tile = calls.ranking(ROW_MODE_FUNCTION, window.partitionKeys, window.orderKeys, one);
    return calls.caseWhen(calls.equal(tile, one), function, calls.nullOf(over.getType()));
  }
}
