package io.propolis.engine;

import io.propolis.api.PhysicalRule;
import io.propolis.api.Registry;
import io.propolis.api.Repair;
import io.propolis.api.Verdict;
import io.propolis.api.Vertex;
import io.propolis.api.spi.Observer;
import io.propolis.api.spi.PlanningFailure;
import io.propolis.engine.settings.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Runs the physical rules on the vertices of a statement. */
public final class PhysicalPipeline {
  private final Settings settings;
  private final Observer observer;
  private final Runnable beforeRewrite;
  private final List<PhysicalRule<?>> rules;

  /**
   * Selects the rules that are on.
   *
   * @param repairsOnly leaves out the rewrites
   * @param beforeRewrite hears that a later failure may be the fault of a rewrite
   */
  public PhysicalPipeline(
      Settings settings,
      Registry registry,
      Observer observer,
      boolean repairsOnly,
      Runnable beforeRewrite) {
    this.settings = settings;
    this.observer = observer;
    this.beforeRewrite = beforeRewrite;
    rules = new ArrayList<>(registry.physicalRules());
    rules.removeIf(
        rule -> !settings.switches().isOn(rule) || (repairsOnly && !(rule instanceof Repair)));
  }

  public void run(Vertex vertex) {
    rules.forEach(rule -> run(rule, vertex));
  }

  private <S> void run(PhysicalRule<S> rule, Vertex vertex) {
    String name = rule.info().name();
    boolean acts = settings.mode().acts();
    Optional<S> shape;
    long start = System.nanoTime();
    try {
      shape = rule.match(vertex).filter(found -> isWanted(rule, found));
      shape.ifPresent(found -> observer.acted(name, rule));
    } catch (RuntimeException | Error e) {
      observer.failed(name, "it was left out", e);
      if (settings.isStrict() || (acts && rule instanceof Repair)) {
        throw failure(name, e);
      }
      return;
    } finally {
      observer.tried(name, System.nanoTime() - start);
    }
    if (acts && shape.isPresent()) {
      apply(rule, shape.get(), vertex);
    }
  }

  private <S> boolean isWanted(PhysicalRule<S> rule, S shape) {
    Verdict verdict =
        rule.correct(shape).and(() -> settings.isForced() ? Verdict.yes() : rule.pays(shape));
    if (!verdict.holds()) {
      observer.declined(rule.info().name(), verdict.reason());
    }
    return verdict.holds();
  }

  /** Half a change cannot be undone, so a failure here ends the compilation. */
  private <S> void apply(PhysicalRule<S> rule, S shape, Vertex vertex) {
    if (!(rule instanceof Repair)) {
      beforeRewrite.run();
    }
    try {
      rule.apply(shape, vertex);
    } catch (RuntimeException | Error e) {
      throw failure(rule.info().name(), e);
    }
  }

  private static PlanningFailure failure(String rule, Throwable cause) {
    return new PlanningFailure("Propolis rule " + rule + " failed: " + cause, cause);
  }
}
