package io.propolis.api.spi;

import io.propolis.api.Pass;
import io.propolis.api.Phase;
import io.propolis.api.RuleGuard;
import java.util.Optional;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.rel.RelNode;

/** Hears what happens during one planning. Plans may hold planner vertices, and change later. */
public interface Observer {
  /** Planning starts from this plan. */
  void started(RelNode plan);

  /** One of Hive's phases is over. */
  void phaseFinished(Phase phase, RelNode plan);

  /** A pass begins. It ends with {@link #passFinished} or {@link #passDropped}. */
  void passStarted(Pass pass);

  /** A rule of the current pass was tried, whether or not it fired. */
  void ruleTried(RelOptRule rule, long nanos);

  /** A rule of the current pass replaces a subtree. */
  void ruleFired(RelOptRule rule, RelNode before, RelNode after);

  /** A rule found its shape and left it alone. */
  void ruleDeclined(RelOptRule rule, String reason);

  /** The current pass gave this plan. */
  void passFinished(Pass pass, RelNode plan);

  /** The current pass failed, in the given rule if one is to blame, and its firings are void. */
  void passDropped(Pass pass, Optional<RelOptRule> culprit, Throwable cause);

  /** A guard refused or replaced a proposal of Hive's. */
  void guardActed(RuleGuard guard);

  /** A guard failed, so the proposal was refused unseen. */
  void guardFailed(RuleGuard guard, Throwable cause);

  /** A guard failed outside a review, and takes no further part in this planning. */
  void guardDropped(RuleGuard guard, Throwable cause);

  /** Something is wrong with the settings or the installation. */
  void warning(String text);
}
