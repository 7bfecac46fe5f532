package io.propolis.engine;

import io.propolis.api.PhysicalRule;
import io.propolis.api.Repair;
import io.propolis.api.Verdict;
import io.propolis.api.Vertex;
import io.propolis.api.spi.Observer;
import io.propolis.engine.catalog.Entry;
import java.util.List;
import java.util.Optional;

/** Runs the physical rules on the vertices of a statement. */
public final class PhysicalPipeline {
  private final Gate gate;
  private final Observer observer;
  private final List<Entry> entries;

  public PhysicalPipeline(Gate gate, Observer observer) {
    this.gate = gate;
    this.observer = observer;
    entries = gate.entriesOn(PhysicalRule.class);
  }

  public void run(Vertex vertex) {
    entries.forEach(entry -> run(entry, (PhysicalRule<?>) entry.rule(), vertex));
  }

  private <S> void run(Entry entry, PhysicalRule<S> rule, Vertex vertex) {
    Optional<S> shape;
    long start = System.nanoTime();
    try {
      shape = rule.match(vertex).filter(it -> isWanted(rule, it) && gate.fire(entry, observer));
    } catch (RuntimeException | Error e) {
      observer.failed(entry.name(), "it was left out", e);
      gate.failed("rule " + entry.name(), rule instanceof Repair, e);
      return;
    } finally {
      observer.tried(entry.name(), System.nanoTime() - start);
    }
    try {
      shape.ifPresent(found -> rule.apply(found, vertex));
    } catch (RuntimeException | Error e) {
      // Half a change cannot be undone.
      gate.failed("rule " + entry.name(), true, e);
    }
  }

  private <S> boolean isWanted(PhysicalRule<S> rule, S shape) {
    Verdict verdict =
        rule.correct(shape)
            .and(() -> gate.settings().isForced() ? Verdict.yes() : rule.pays(shape));
    if (!verdict.holds()) {
      observer.declined(rule.info().name(), verdict);
    }
    return verdict.holds();
  }
}
