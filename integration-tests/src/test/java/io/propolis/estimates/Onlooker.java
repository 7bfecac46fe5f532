package io.propolis.estimates;

import io.propolis.api.Estimate;
import io.propolis.api.HiveRule;
import io.propolis.api.Pass;
import io.propolis.api.PassProvider;
import io.propolis.api.Patterns;
import io.propolis.api.Phase;
import io.propolis.api.Place;
import io.propolis.api.Plans;
import io.propolis.api.Statistics;
import io.propolis.api.Verdict;
import io.propolis.sandbox.hive.EmbeddedSession;
import io.propolis.sandbox.hive.Explain;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.tools.RelBuilder;

/** Shows a test the plan after join ordering, with the estimates that a rule would get. */
public class Onlooker implements PassProvider {
  private static BiConsumer<RelNode, Statistics> listener = (plan, statistics) -> {};

  private static final class Look extends HiveRule<RelNode> {
    Look() {
      super(Patterns.any(RelNode.class), "Changes nothing");
    }

    @Override
    protected Optional<RelNode> match(RelOptRuleCall call) {
      if (Plans.unwrap(call.getPlanner().getRoot()) == call.rel(0)) {
        listener.accept(call.rel(0), statistics(call));
      }
      return Optional.empty();
    }

    @Override
    protected Verdict correct(RelNode plan) {
      return Verdict.no("it only looks");
    }

    @Override
    protected RelNode rewrite(RelNode plan, RelBuilder builder) {
      return plan;
    }
  }

  @Override
  public List<Pass> passes() {
    return List.of(
        Pass.builder("look", Place.after(Phase.JOIN_ORDER))
            .family("onlooker")
            .offByDefault()
            .rules(new Look())
            .build());
  }

  /** Plans a query without rewrites. */
  static Explain watch(EmbeddedSession session, String sql, BiConsumer<RelNode, Statistics> with) {
    listener = with;
    return session.with(
        Map.of("propolis.rules.disabled", "all", "propolis.rules.enabled", "Look"),
        () -> session.explainCbo(sql));
  }

  /** Estimates the rows of a query. */
  static Estimate rows(EmbeddedSession session, String sql) {
    Estimate[] rows = new Estimate[1];
    watch(session, sql, (plan, statistics) -> rows[0] = statistics.rows(plan));
    return rows[0];
  }
}
