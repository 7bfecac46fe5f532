package io.propolis.rules.repair;

import io.propolis.api.HiveRule;
import io.propolis.api.Patterns;
import io.propolis.api.Repair;
import io.propolis.api.Verdict;
import io.propolis.rules.common.Calls;
import io.propolis.rules.common.Expressions;
import java.util.Optional;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexShuttle;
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
    return project.getProjects().stream()
        .anyMatch(
            value ->
                Expressions.contains(
                    value, part -> part instanceof RexOver && losesTies((RexOver) part, project)));
  }

  private static boolean losesTies(RexOver over, Project project) {
    RexWindow window = over.getWindow();
    return !window.isRows()
        && (window.getLowerBound().isCurrentRow() || window.getUpperBound().isCurrentRow())
        && window.orderKeys.stream()
            .anyMatch(key -> SqlTypeUtil.isApproximateNumeric(key.left.getType()))
        && project.getProjects().stream()
            .noneMatch(value -> Expressions.contains(value, part -> forcesRowMode(part, window)));
  }

  /** Hive computes the functions of one partitioning and order in one operator. */
  private static boolean forcesRowMode(RexNode part, RexWindow window) {
    return part instanceof RexOver
        && Expressions.nameOf((RexOver) part).equals(ROW_MODE_FUNCTION)
        && ((RexOver) part).getWindow().partitionKeys.equals(window.partitionKeys)
        && ((RexOver) part).getWindow().orderKeys.equals(window.orderKeys);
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
    RexShuttle inRowMode =
        new RexShuttle() {
          @Override
          public RexNode visitOver(RexOver over) {
            if (!losesTies(over, project)) {
              return over;
            }
            RexWindow window = over.getWindow();
            RexNode one = calls.literal(1);
            RexNode tile =
                calls.ranking(ROW_MODE_FUNCTION, window.partitionKeys, window.orderKeys, one);
            return calls.caseWhen(calls.equal(tile, one), over, calls.nullOf(over.getType()));
          }
        };
    return Calls.conform(
        project.getInput(), inRowMode.apply(project.getProjects()), project.getRowType());
  }
}
