package io.propolis.engine;

import io.propolis.api.PhysicalRule;
import io.propolis.api.ValueRepair;
import io.propolis.api.plan.OwnOperator;
import io.propolis.api.spi.Observer;
import io.propolis.api.spi.PlanningFailure;
import io.propolis.engine.catalog.Entry;
import io.propolis.engine.catalog.Entry.Role;
import io.propolis.engine.settings.Settings;
import io.propolis.engine.settings.Settings.Mode;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * Decides for every entry of the catalog, in one compilation of a statement: whether it is on,
 * whether it may act or is only reported, and whether its failure fails the statement.
 *
 * <p>Hive's planners outlive their statement and hold this object through the guards, so it must
 * not lead to the statement.
 */
public final class Gate {
  private final Settings settings;
  private final boolean isRetry;
  private final Map<Entry, Boolean> decisions = new HashMap<>();
  private final Set<Entry> reported = new HashSet<>();
  private final Set<Entry> applied = new HashSet<>();
  private @Nullable PlanningFailure fatal;

  /** A retry has no rewrites. */
  public Gate(Settings settings, boolean isRetry) {
    this.settings = settings;
    this.isRetry = isRetry;
  }

  public Settings settings() {
    return settings;
  }

  /** Names the mode for the log. */
  public String modeName() {
    return settings.mode().toString();
  }

  /** Returns whether nothing of Propolis may run. */
  public boolean isOff() {
    return settings.mode() == Mode.OFF;
  }

  /** Returns whether entries are reported, and Hive runs its own plan. */
  public boolean isShadow() {
    return settings.mode() == Mode.SHADOW;
  }

  /** Returns whether Hive runs the plans that Propolis has changed. */
  public boolean acts() {
    return !isOff() && !isShadow();
  }

  /** Returns whether the mode is {@code on}, in a retry too. */
  public boolean isFullyOn() {
    return settings.mode() == Mode.ON;
  }

  /** Returns whether an entry is to look at the plan. */
  public boolean isOn(Entry entry) {
    return decisions.computeIfAbsent(entry, it -> allows(it.role()) && settings.isSwitchedOn(it));
  }

  private boolean allows(Role role) {
    switch (role) {
      case REWRITE:
        return !isRetry && (isFullyOn() || isShadow());
      case REPAIR:
        return !isOff();
      default:
        return acts();
    }
  }

  /** Lists the entries of one mechanism that are on, those of configured passes too. */
  public List<Entry> entriesOn(Class<?> mechanism) {
    return settings.entries().stream()
        .filter(entry -> mechanism.isInstance(entry.rule()) && isOn(entry))
        .collect(Collectors.toList());
  }

  /** Lists those of our operators whose rules are on, if the tasks can load them. */
  public Set<OwnOperator> ownOperators(Configuration conf) {
    Set<OwnOperator> operators = EnumSet.noneOf(OwnOperator.class);
    if (OwnOperator.canRun(conf)) {
      entriesOn(PhysicalRule.class)
          .forEach(it -> OwnOperator.plantedBy(it.name()).ifPresent(operators::add));
    }
    return operators;
  }

  /** Finds the rule that plants one of our operators, if a repair may call on it. */
  Optional<Entry> remedy(OwnOperator operator) {
    return settings.entries().stream()
        .filter(it -> OwnOperator.plantedBy(it.name()).filter(operator::equals).isPresent())
        .filter(it -> !isRetry && settings.isSwitchedOn(it))
        .findFirst();
  }

  /** Reports that an entry would change something. Returns whether it may, and is taken to. */
  public boolean fire(Entry entry, Observer observer) {
    if (entry.role() == Role.WORKAROUND) {
      observer.workedAround(entry.name());
    } else if (entry.rule() instanceof ValueRepair) {
      observer.guarded(entry.name());
    } else {
      observer.acted(entry.name(), entry.rule());
    }
    return apply(entry);
  }

  /** Like {@link #fire}, but reports only an entry's first time. */
  public boolean fireOnce(Entry entry, Observer observer) {
    return reported.add(entry) ? fire(entry, observer) : apply(entry);
  }

  /** Like {@link #fire}, for a change that the caller reports. */
  boolean apply(Entry entry) {
    if (acts()) {
      applied.add(entry);
    }
    return acts();
  }

  /** Returns whether an entry of some kind has acted. */
  public boolean hasApplied(Predicate<Entry> kind) {
    return !applied.isEmpty() && applied.stream().anyMatch(kind);
  }

  /** Returns whether a rewrite has acted, so that a later failure may be its fault. */
  public boolean hasRewritten() {
    return hasApplied(entry -> entry.role() == Role.REWRITE);
  }

  /** Returns whether the operators differ by now from those that stock Hive would have. */
  public boolean hasChangedPlan() {
    return hasApplied(
        entry ->
            entry.role() != Role.WORKAROUND
                && !(entry.rule() instanceof PhysicalRule || entry.rule() instanceof ValueRepair));
  }

  /**
   * Judges a failure that has been reported. It ends the compilation under {@code propolis.strict},
   * and where going on could give wrong rows. Otherwise this returns.
   *
   * @param what such as {@code pass infer-not-null}
   * @param needed whether the rows may be wrong without the work that has failed
   */
  public void failed(String what, boolean needed, Throwable cause) {
    if (settings.isStrict() || (needed && acts())) {
      fatal =
          new PlanningFailure(
              "Propolis " + what + " failed: " + PlanningFailure.describe(cause), cause);
      throw fatal;
    }
  }

  /** Returns the failure after which the statement must not run, not even without CBO. */
  public Optional<PlanningFailure> fatalFailure() {
    return Optional.ofNullable(fatal);
  }
}
