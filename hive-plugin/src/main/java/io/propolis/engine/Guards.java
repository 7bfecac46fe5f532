package io.propolis.engine;

import io.propolis.api.Phase;
import io.propolis.api.Registry;
import io.propolis.api.RuleGuard;
import io.propolis.api.spi.Observer;
import io.propolis.api.spi.PlanningFailure;
import io.propolis.engine.settings.Settings;
import io.propolis.engine.settings.Settings.Mode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.type.RelDataType;

/** The guards of one planning. One that throws outside a review is reported and left out. */
final class Guards {
  private final Settings settings;
  private final Observer observer;
  private final Runnable onChange;
  private final List<RuleGuard> active;
  private final Set<RuleGuard> retyping = new HashSet<>();

  Guards(Settings settings, Registry registry, Observer observer, Runnable onChange) {
    this.settings = settings;
    this.observer = observer;
    this.onChange = onChange;
    active = new ArrayList<>(registry.guards());
    active.removeIf(guard -> !settings.switches().isOn(guard));
  }

  /** Returns one of Hive's rules, under the guards that want it. */
  RelOptRule around(Phase phase, RelOptRule rule) {
    List<RuleGuard> wanting = new ArrayList<>(active);
    wanting.removeIf(
        guard -> !ask(guard, () -> guard.phase() == phase && guard.guards(rule), false));
    return wanting.isEmpty() ? rule : new GuardedRule(rule, wanting, settings, observer, onChange);
  }

  /** Returns the row type of an aggregate with grouping sets, as the guards correct it. */
  RelDataType rowType(Aggregate aggregate, RelDataType derived) {
    RelDataType type = derived;
    for (RuleGuard guard : new ArrayList<>(active)) {
      RelDataType given = type;
      type = ask(guard, () -> retype(guard, aggregate, given), given);
    }
    if (settings.mode() == Mode.SHADOW || type.equals(derived)) {
      return derived;
    }
    onChange.run();
    return type;
  }

  private RelDataType retype(RuleGuard guard, Aggregate aggregate, RelDataType given) {
    RelDataType type = guard.rowType(aggregate, given);
    if (type.getFieldCount() != given.getFieldCount()) {
      throw new PlanningFailure("it changed the number of columns");
    }
    // Hive copies an operator many times.
    if (!type.equals(given) && retyping.add(guard)) {
      observer.guardActed(guard);
    }
    return type;
  }

  private <T> T ask(RuleGuard guard, Supplier<T> question, T otherwise) {
    try {
      return question.get();
    } catch (RuntimeException | Error e) {
      active.remove(guard);
      observer.guardDropped(guard, e);
      failIfStrict(settings, guard, e);
      return otherwise;
    }
  }

  static void failIfStrict(Settings settings, RuleGuard guard, Throwable cause) {
    if (settings.isStrict()) {
      throw new PlanningFailure(
          "Propolis repair " + Registry.nameOf(guard) + " failed: " + cause, cause);
    }
  }
}
