package io.propolis.rules.workaround.calcite;

import io.propolis.api.Phase;
import io.propolis.api.Plans;
import io.propolis.engine.StandIn;
import io.propolis.weave.Workaround;
import java.util.Objects;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;

/**
 * Retires one of Hive's push-down rules once it has fired more often than the plan's size can
 * explain. Some of them undo each other for ever, such as constant folding and the point-lookup
 * rule on {@code coalesce(v, 0) = 1} in a projection, and one derives the same filter on a CHAR
 * again and again. Each firing leaves a right plan, so any is a place to stop.
 */
public final class EndlessPushDown extends Workaround {
  private static final int SPARE_FIRINGS = 100;

  public EndlessPushDown() {
    super(Scope.EVERY_PLAN, "Hive's push-down rules can undo each other for ever");
  }

  @Override
  public RelOptRule standIn(Phase phase, RelOptRule rule) {
    return phase == Phase.PPD || phase == Phase.PRE_FILTER ? new Rationed(rule) : rule;
  }

  private static final class Rationed extends StandIn {
    private long ration = SPARE_FIRINGS;
    private long firings;

    Rationed(RelOptRule rule) {
      super(rule);
    }

    @Override
    public void onMatch(RelOptRuleCall call) {
      if (firings >= ration && acts(EndlessPushDown.class)) {
        return;
      }
      try {
        proposals(call).forEach(proposal -> fire(call, proposal));
      } catch (StackOverflowError endless) {
        // The point-lookup rule recurses without end on a x <= x that folding has left.
        if (!acts(EndlessPushDown.class)) {
          throw endless;
        }
      }
    }

    private void fire(RelOptRuleCall call, RelNode proposal) {
      if (firings++ == 0) {
        // Enough for a predicate from each operator to cross every other. A rule that never ends
        // may stack up filters, so the size is that of the start.
        long size = Plans.nodes(Objects.requireNonNull(call.getPlanner().getRoot())).size();
        ration += size * size;
      }
      call.transformTo(proposal);
    }
  }
}
