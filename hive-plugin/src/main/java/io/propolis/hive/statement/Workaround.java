package io.propolis.hive.statement;

import io.propolis.api.Phase;
import io.propolis.api.Place;
import io.propolis.api.Registry;
import io.propolis.api.Repair;
import io.propolis.api.RuleInfo;
import io.propolis.engine.settings.RuleSwitches;
import io.propolis.engine.settings.Settings;
import io.propolis.engine.settings.Settings.Mode;
import io.propolis.weave.Installer;
import io.propolis.weave.JoinPoint;
import io.propolis.weave.Patch;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.rel.RelNode;

/**
 * Leads Hive around one fault of its own: by advice, by an edit of the plan, or by standing in for
 * one of Hive's rules. The simple class name is its name in settings and in EXPLAIN, and that of
 * its {@code .q} file. One instance serves every session, so it keeps no state.
 *
 * <p>One that corrects rows, or lets a statement run that fails on stock Hive, also implements
 * {@link Repair}. It is then reported, switched and treated in shadow mode like any other repair.
 *
 * <p>Advice is copied into Hive's classes, so all that it calls must be public. It calls {@link
 * #acts} once it has found the fault, and does nothing if that says no.
 */
public abstract class Workaround implements Patch {
  /** The plans on which a workaround acts. */
  public enum Scope {
    /** Those that Propolis has changed, for a fault that Hive's own plans seldom reach. */
    CHANGED_PLANS,
    EVERY_PLAN
  }

  private final Scope scope;
  private final String reason;

  public Workaround(Scope scope, String reason) {
    this.scope = scope;
    this.reason = reason;
  }

  /** Describes it for {@code propolis rules}. */
  public final RuleInfo info() {
    return new RuleInfo(
        getClass().getSimpleName(),
        this instanceof Repair ? Registry.REPAIR_FAMILY : RuleSwitches.WORKAROUND_FAMILY,
        scope == Scope.EVERY_PLAN ? "on every plan" : "on changed plans",
        reason,
        this instanceof Repair,
        true);
  }

  @Override
  public List<JoinPoint> joinPoints() {
    return Collections.emptyList();
  }

  /** Lists the places after whose passes {@link #edit} sees the plan. */
  public List<Place> places() {
    return Collections.emptyList();
  }

  /** Returns what takes the place of one operator, whose inputs have been edited. */
  public RelNode edit(RelNode operator) {
    return operator;
  }

  /** Returns what runs in place of one of Hive's rules. */
  public RelOptRule standIn(Phase phase, RelOptRule rule) {
    return rule;
  }

  /** Returns whether a workaround is to look for its fault in the statement under way. */
  public static boolean isOn(Class<? extends Workaround> type) {
    Workaround workaround = (Workaround) Installer.installed().get(type);
    return workaround != null && Statement.current().filter(workaround::isOnIn).isPresent();
  }

  /** Returns whether a workaround is on and may act, which in shadow mode it may not. */
  public static boolean isInForce(Class<? extends Workaround> type, Statement statement) {
    Workaround workaround = (Workaround) Installer.installed().get(type);
    return workaround != null && workaround.isOnIn(statement) && statement.settings().mode().acts();
  }

  private boolean isOnIn(Statement statement) {
    if (scope == Scope.CHANGED_PLANS && !statement.hasChangedPlan()) {
      return false;
    }
    Settings settings = statement.settings();
    boolean repairs = this instanceof Repair;
    return (settings.mode().acts() || (settings.mode() == Mode.SHADOW && repairs))
        && settings.switches().isWorkaroundOn(getClass().getSimpleName(), repairs);
  }

  /** Reports that a workaround has found its fault, and returns whether it may now act. */
  public static boolean acts(Class<? extends Workaround> type) {
    return isOn(type)
        && Statement.current()
            .filter(it -> it.workAround(Objects.requireNonNull(Installer.installed().get(type))))
            .isPresent();
  }
}
