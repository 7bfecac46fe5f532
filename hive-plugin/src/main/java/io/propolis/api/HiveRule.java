package io.propolis.api;

import io.propolis.api.spi.RuleHost;
import java.util.Optional;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.plan.RelOptRuleOperand;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.tools.RelBuilder;
import org.apache.hadoop.hive.ql.optimizer.calcite.HiveRelFactories;

/**
 * The base class of a rewrite: match, guard, build.
 *
 * <p>The simple class name is the rule's one name, in settings, EXPLAIN, logs and metrics. One
 * instance serves every session at once, so a rule keeps no state; what it finds out about a plan
 * travels in {@code S}. Below the matched operands a node's inputs are planner vertices: reach them
 * with {@link Plans#input}.
 *
 * @param <S> what {@link #match} hands to the later steps
 */
public abstract class HiveRule<S> extends RelOptRule {
  private final String summary;

  /**
   * Creates a rule.
   *
   * @param operand the operators to match
   * @param summary one line for {@code propolis rules}
   */
  protected HiveRule(RelOptRuleOperand operand, String summary) {
    super(operand, HiveRelFactories.HIVE_BUILDER, null);
    this.summary = summary;
  }

  /**
   * Says what the rule does.
   *
   * @return one line
   */
  public final String summary() {
    return summary;
  }

  /**
   * Recognises the shape that this rule is about.
   *
   * @param call the matched operators
   * @return the shape, or empty if the rule has nothing to do with this plan and nothing to say
   */
  protected abstract Optional<S> match(RelOptRuleCall call);

  /**
   * Tests that the rewrite gives the same rows on any data. Never skipped, and never based on
   * statistics.
   *
   * @param shape what {@link #match} found
   * @return yes, or why not
   */
  protected abstract Verdict correct(S shape);

  /**
   * Tests that the rewrite is worth doing. {@code propolis.force} skips this, so the rule must stop
   * firing without it. The default suits a rewrite that cannot lose.
   *
   * @param shape what {@link #match} found
   * @param statistics estimates for any part of the plan
   * @return yes, or why not
   */
  protected Verdict pays(S shape, Statistics statistics) {
    return Verdict.yes();
  }

  /**
   * Builds what replaces the first matched operator.
   *
   * @param shape what {@link #match} found
   * @param builder an empty builder of Hive's operators
   * @return a plan with the same column types
   */
  protected abstract RelNode rewrite(S shape, RelBuilder builder);

  /**
   * Gives statistics to a rule that must choose among several correct rewrites while matching.
   *
   * @param call the matched operators
   * @return estimates for any part of the plan
   */
  protected static Statistics statistics(RelOptRuleCall call) {
    return host(call).statistics();
  }

  /**
   * Tells a rule that chooses among several correct rewrites whether those that do not pay count.
   *
   * @param call the matched operators
   * @return the value of {@code propolis.force}
   */
  protected static boolean isForced(RelOptRuleCall call) {
    return host(call).isForced();
  }

  /** Runs the steps in order. Called by the planner. */
  @Override
  public final void onMatch(RelOptRuleCall call) {
    Optional<S> found = match(call);
    if (!found.isPresent()) {
      return;
    }
    S shape = found.get();
    RuleHost host = host(call);
    Verdict verdict =
        host.admits(call.rel(0))
            .and(() -> correct(shape))
            .and(() -> host.isForced() ? Verdict.yes() : pays(shape, host.statistics()));
    if (verdict.holds()) {
      call.transformTo(rewrite(shape, call.builder()));
    } else {
      host.declined(this, verdict.reason());
    }
  }

  private static RuleHost host(RelOptRuleCall call) {
    return (RuleHost) call.getPlanner();
  }
}
