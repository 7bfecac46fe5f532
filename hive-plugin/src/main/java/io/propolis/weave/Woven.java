package io.propolis.weave;

import io.propolis.api.Phase;
import io.propolis.api.Place;
import io.propolis.api.Repair;
import io.propolis.api.RuleInfo;
import io.propolis.engine.Gate;
import io.propolis.engine.catalog.Entry;
import io.propolis.engine.catalog.Entry.Role;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.rel.RelNode;

/**
 * The base class of a rule that works inside Hive's own code, where no pass can reach: by advice,
 * by an edit of the plan, or by standing in for one of Hive's rules. The simple class name is its
 * name. One instance serves every session, so it keeps no state.
 *
 * <p>Advice is copied into Hive's classes, so all that it calls must be public. It runs only while
 * the rule is switched on, and what it throws goes to the {@link Gate}. It calls {@link #acts} once
 * it has found something to change, and does nothing if that says no.
 */
public abstract class Woven implements Patch {
  private final Entry entry;
  private final List<JoinPoint> joinPoints;

  /** Creates a rewrite. The place is for {@code propolis rules}, such as "in Tez's compiler". */
  protected Woven(String family, String place, String summary, JoinPoint... joinPoints) {
    this(Role.REWRITE, family, place, summary, joinPoints);
  }

  Woven(Role role, String family, String place, String summary, JoinPoint... joinPoints) {
    this.joinPoints = Arrays.asList(joinPoints);
    String name = getClass().getSimpleName();
    entry =
        new Entry(
            new RuleInfo(name, family, place, summary, this instanceof Repair, true), role, this);
  }

  public final Entry entry() {
    return entry;
  }

  @Override
  public final List<JoinPoint> joinPoints() {
    return joinPoints;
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

  boolean isOn(Gate gate) {
    return gate.isOn(entry);
  }

  /** Returns whether a rule is to look at the statement under way. */
  public static boolean isOn(Class<? extends Woven> type) {
    return Current.bound().flatMap(it -> ifOn(type, it.gate())).isPresent();
  }

  /** Returns whether it is on and may act, without reporting it. */
  public static boolean isInForce(Class<? extends Woven> type) {
    return Current.bound().filter(it -> isInForce(type, it.gate())).isPresent();
  }

  /** The same, for a statement that is no longer being compiled. */
  public static boolean isInForce(Class<? extends Woven> type, Gate gate) {
    return gate.acts() && ifOn(type, gate).isPresent();
  }

  /** Reports that a rule has found something to change, and returns whether it may. */
  public static boolean acts(Class<? extends Woven> type) {
    return Current.bound()
        .flatMap(it -> ifOn(type, it.gate()).filter(on -> it.gate().fireOnce(on, it.observer())))
        .isPresent();
  }

  /** Returns the one instance of a rule whose advice is running. */
  protected static Woven installed(Class<?> type) {
    return (Woven) Objects.requireNonNull(Installer.installed().get(type));
  }

  private static Optional<Entry> ifOn(Class<? extends Woven> type, Gate gate) {
    return Optional.ofNullable((Woven) Installer.installed().get(type))
        .filter(woven -> woven.isOn(gate))
        .map(Woven::entry);
  }

  /** Reports a failure of this rule's code, and throws if the statement must not go on. */
  final void failed(Current statement, Throwable cause) {
    Gate gate = statement.gate();
    statement.observer().failed(entry.name(), "it was left out", cause);
    gate.failed("rule " + entry.name(), entry.role() != Role.REWRITE && isOn(gate), cause);
  }
}
