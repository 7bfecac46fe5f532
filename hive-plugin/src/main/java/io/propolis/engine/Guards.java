package io.propolis.engine;

import io.propolis.api.Phase;
import io.propolis.api.RuleGuard;
import io.propolis.api.spi.Observer;
import io.propolis.api.spi.PlanningFailure;
import io.propolis.engine.catalog.Entry;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;

/**
 * The guards of one planning. One that throws outside a review is reported and left out. Hive's
 * planners outlive their statement and hold this object, so it must not lead to the statement.
 */
final class Guards {
  private final Gate gate;
  private final Observer observer;
  private final List<Entry> active;
  private final Set<Entry> correcting = new HashSet<>();
  private boolean changed;

  Guards(Gate gate, Observer observer) {
    this.gate = gate;
    this.observer = observer;
    active = new ArrayList<>(gate.entriesOn(RuleGuard.class));
  }

  /** Returns whether a guard has changed what Hive would have done. */
  boolean hasChanged() {
    return changed;
  }

  /** Returns one of Hive's rules, under the guards that want it. */
  RelOptRule around(Phase phase, RelOptRule rule) {
    List<Entry> wanting = new ArrayList<>(active);
    wanting.removeIf(
        entry -> !ask(entry, guard -> guard.phase() == phase && guard.guards(rule), false));
    return wanting.isEmpty() ? rule : new GuardedRule(rule, wanting, this);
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

  /** Reports a guard once, since Hive copies an operator many times. */
  private <T> T correct(T derived, BiFunction<RuleGuard, T, T> review) {
    T fact = derived;
    for (Entry entry : new ArrayList<>(active)) {
      T given = fact;
      fact = ask(entry, guard -> review.apply(guard, given), given);
      if (!fact.equals(given) && correcting.add(entry)) {
        fire(entry);
      }
    }
    return gate.acts() ? fact : derived;
  }

  /** Reports that a guard objects, and returns whether that counts. */
  boolean fire(Entry entry) {
    changed |= gate.acts();
    try {
      return gate.fire(entry, observer);
    } catch (RuntimeException | Error e) {
      failed(entry, "it was not reported", e);
      return gate.apply(entry);
    }
  }

  private <T> T ask(Entry entry, Function<RuleGuard, T> question, T otherwise) {
    try {
      return question.apply((RuleGuard) entry.rule());
    } catch (RuntimeException | Error e) {
      active.remove(entry);
      failed(entry, "it was left out", e);
      return otherwise;
    }
  }

  /** Asks a guard about a match of Hive's rule. If the guard fails, the answer skips that rule. */
  <T> T review(Entry entry, RelOptRuleCall call, Function<RuleGuard, T> question, T otherwise) {
    Supplier<T> answer = () -> question.apply((RuleGuard) entry.rule());
    try {
      // In shadow mode no rows depend on a guard, so it need not finish.
      return gate.acts()
          ? answer.get()
          : Budget.of(gate.settings().limits(), call.rel(0)).spendOn(answer);
    } catch (RuntimeException | Error e) {
      failed(entry, "the rule of Hive's that it guards was skipped", e);
      return otherwise;
    }
  }

  private void failed(Entry entry, String consequence, Throwable cause) {
    observer.failed(entry.name(), consequence, cause);
    gate.failed("repair " + entry.name(), false, cause);
  }
}
