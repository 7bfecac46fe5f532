package io.propolis.engine;

import io.propolis.api.Plans;
import java.util.Objects;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.RelNode;

/** A Hep planner, set up as Hive's are, that gives up when its budget is spent. */
class BudgetedPlanner extends HepPlanner {
  private final RelNode plan;
  private final Budget budget;

  BudgetedPlanner(HepProgram program, RelNode plan, Budget budget) {
    super(program, plan.getCluster().getPlanner().getContext());
    this.plan = plan;
    this.budget = budget;
  }

  /** Runs the program on a copy of the plan. */
  final RelNode optimize() {
    setExecutor(plan.getCluster().getPlanner().getExecutor());
    setRoot(Plans.detach(plan));
    return findBestExp();
  }

  final void checkBudget() {
    budget.checkDeadline();
  }

  @Override
  protected void notifyTransformation(RelOptRuleCall call, RelNode replacement, boolean before) {
    super.notifyTransformation(call, replacement, before);
    if (!before) {
      budget.spendFiring(Objects.requireNonNull(getRoot()));
    }
  }
}
