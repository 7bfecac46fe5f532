package io.propolis.rules.semijoin;

import io.propolis.api.HiveRule;
import io.propolis.api.Patterns;
import io.propolis.api.Statistics;
import io.propolis.api.Verdict;
import java.util.Optional;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.tools.RelBuilder;

/**
 * Moves a semi or anti join below one kind of operator, and the filters and projections above that.
 */
abstract class PushSemiJoinRule extends HiveRule<Crossing> {
  private final Class<? extends Crossing> kind;

  PushSemiJoinRule(Class<? extends Crossing> kind, String summary) {
    super(Patterns.any(Join.class, SemiJoinFilter::isSemiOrAntiJoin), summary);
    this.kind = kind;
  }

  @Override
  protected final Optional<Crossing> match(RelOptRuleCall call) {
    return Crossing.below(
            SemiJoinFilter.of(call.rel(0)), new Crossing.Surroundings(call, statistics(call)))
        .filter(kind::isInstance);
  }

  @Override
  protected final Verdict correct(Crossing crossing) {
    return crossing.correct();
  }

  @Override
  protected final Verdict pays(Crossing crossing, Statistics statistics) {
    return crossing.pays();
  }

  @Override
  protected final RelNode rewrite(Crossing crossing, RelBuilder builder) {
    return crossing.rewritten();
  }
}
