package io.propolis.api.spi;

import io.propolis.api.Pass;
import io.propolis.api.Phase;
import io.propolis.api.Verdict;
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

  /** A rule was tried, whether or not it fired. */
  void tried(String rule, long nanos);

  /** A rule of the current pass replaces a subtree. */
  void ruleFired(RelOptRule rule, RelNode before, RelNode after);

  /** Returns whether {@link #ruleSaves} is wanted, which takes statistics to work out. */
  boolean wantsSavings();

  /** The firing just reported is estimated to save so many seconds of one core. */
  void ruleSaves(String rule, double seconds);

  /** A rule found its shape and left it alone. */
  void declined(String rule, Verdict why);

  /** The current pass gave this plan. */
  void passFinished(Pass pass, RelNode plan);

  /** The current pass failed, in the given rule if one is to blame, and its firings are void. */
  void passDropped(Pass pass, Optional<RelOptRule> culprit, Throwable cause);

  /** A guard, a physical rule or a repair that is no rule has acted; in shadow mode, would have. */
  void acted(String name, Object rule);

  /** A repair will check the values of this plan while it runs; in shadow mode, would. */
  default void guarded(String name) {}

  /** A workaround has acted. */
  void workedAround(String name);

  /** One of those has failed, with a consequence such as "it was left out". */
  void failed(String name, String consequence, Throwable cause);

  /** Something is wrong with the settings or the installation. */
  void warning(String text);
}
