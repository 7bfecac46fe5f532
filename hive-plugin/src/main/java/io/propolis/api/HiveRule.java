package io.propolis.api;

import io.propolis.api.spi.RuleHost;
import java.util.Collections;
import java.util.List;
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

  /** Takes the operators to match, and one line for {@code propolis rules}. */
  protected HiveRule(RelOptRuleOperand operand, String summary) {
    super(operand, HiveRelFactories.HIVE_BUILDER, null);
    this.summary = summary;
  }

  /** Returns one line on what the rule does. */
  public final String summary() {
    return summary;
  }

  /**
   * Recognises the shape that this rule is about. Returns nothing if the rule has nothing to do
   * with this plan, and so no decline to report. A rule overrides either this or {@link #matchAll}.
   */
  protected Optional<S> match(RelOptRuleCall call) {
    throw new UnsupportedOperationException(this + " must override match or matchAll");
  }

  /**
   * Lists the candidates, where an operator may have several, as a filter has conditions. The first
   * that is correct and pays is rewritten, and the planner then offers the result again. So one
   * that is declined does not hide those after it.
   */
  protected List<S> matchAll(RelOptRuleCall call) {
    return match(call).map(Collections::singletonList).orElse(Collections.emptyList());
  }

  /**
   * Tests that the rewrite gives the same rows on any data. Never skipped, and never based on
   * statistics.
   */
  protected abstract Verdict correct(S shape);

  /**
   * Tests that the rewrite is worth doing. {@code propolis.force} skips this, so the rule must stop
   * firing without it. The default suits a rewrite that cannot lose.
   */
  protected Verdict pays(S shape, Statistics statistics) {
    return Verdict.yes();
  }

  /**
   * Builds what replaces the first matched operator, with the same column types. The builder is an
   * empty one of Hive's operators; {@code io.propolis.api.plan} is the safer way to build.
   */
  protected abstract RelNode rewrite(S shape, RelBuilder builder);

  /** Gives statistics to a rule that must choose among several correct rewrites while matching. */
  protected static Statistics statistics(RelOptRuleCall call) {
    return host(call).statistics();
  }

  /** Returns {@code propolis.force}, under which rewrites that do not pay count too. */
  protected static boolean isForced(RelOptRuleCall call) {
    return host(call).isForced();
  }

  /** Runs the steps in order. Called by the planner. */
  @Override
  public final void onMatch(RelOptRuleCall call) {
    for (S shape : matchAll(call)) {
      RuleHost host = host(call);
      Verdict verdict =
          host.admits(call.rel(0))
              .and(() -> correct(shape))
              .and(() -> host.isForced() ? Verdict.yes() : pays(shape, host.statistics()));
      if (verdict.holds()) {
        call.transformTo(rewrite(shape, call.builder()));
        return;
      }
      host.declined(this, verdict);
    }
  }

  private static RuleHost host(RelOptRuleCall call) {
    return (RuleHost) call.getPlanner();
  }
}
