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
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;

/**
 * The guards of one planning. One that throws outside a review is reported and left out. Hive's
 * planners outlive their statement and hold this object, so it must not lead to the statement.
 */
final class Guards {
  private final Settings settings;
  private final Observer observer;
  private final List<RuleGuard> active;
  private final Set<RuleGuard> correcting = new HashSet<>();
  private boolean changed;

  Guards(Settings settings, Registry registry, Observer observer) {
    this.settings = settings;
    this.observer = observer;
    active = new ArrayList<>(registry.guards());
    active.removeIf(guard -> !settings.switches().isOn(guard));
  }

  /** Returns whether a guard has changed what Hive would have done. */
  boolean hasChanged() {
    return changed;
  }

  /** Returns one of Hive's rules, under the guards that want it. */
  RelOptRule around(Phase phase, RelOptRule rule) {
    List<RuleGuard> wanting = new ArrayList<>(active);
    wanting.removeIf(
        guard -> !ask(guard, () -> guard.phase() == phase && guard.guards(rule), false));
    return wanting.isEmpty()
        ? rule
        : new GuardedRule(rule, wanting, settings, observer, () -> changed = true);
  }

  /** Returns the row type of an aggregate with grouping sets, as the guards correct it. */
  RelDataType rowType(Aggregate aggregate, RelDataType derived) {
    return correct(
        derived,
        (guard, given) -> {
          RelDataType type = guard.rowType(aggregate, given);
          if (type.getFieldCount() != given.getFieldCount()) {
            throw new PlanningFailure("it changed the number of columns");
          }
          return type;
        });
  }

  /** Returns what holds for the rows of an aggregate with grouping sets, as the guards see it. */
  List<RexNode> predicates(Aggregate aggregate, List<RexNode> derived) {
    return correct(derived, (guard, given) -> new ArrayList<>(guard.predicates(aggregate, given)));
  }

  private <T> T correct(T derived, BiFunction<RuleGuard, T, T> review) {
    T fact = derived;
    for (RuleGuard guard : new ArrayList<>(active)) {
      T given = fact;
      fact = ask(guard, () -> reported(guard, given, review.apply(guard, given)), given);
    }
    if (settings.mode() == Mode.SHADOW || fact.equals(derived)) {
      return derived;
    }
    changed = true;
    return fact;
  }

  /** Reports a guard once, since Hive copies an operator many times. */
  private <T> T reported(RuleGuard guard, T given, T reviewed) {
    if (!reviewed.equals(given) && correcting.add(guard)) {
      observer.acted(Registry.nameOf(guard), guard);
    }
    return reviewed;
  }

  private <T> T ask(RuleGuard guard, Supplier<T> question, T otherwise) {
    try {
      return question.get();
    } catch (RuntimeException | Error e) {
      active.remove(guard);
      observer.failed(Registry.nameOf(guard), "it was left out", e);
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
