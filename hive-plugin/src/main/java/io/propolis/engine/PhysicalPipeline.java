package io.propolis.engine;

import io.propolis.api.PhysicalRule;
import io.propolis.api.Repair;
import io.propolis.api.Verdict;
import io.propolis.api.Vertex;
import io.propolis.api.spi.Observer;
import io.propolis.engine.catalog.Entry;
import java.util.ArrayList;
import java.util.List;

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

  /** Shows a vertex to each rule that comes before the vectorizer, for as long as it exists. */
  public void run(Vertex vertex) {
    entries.forEach(entry -> run(entry, (PhysicalRule<?>) entry.rule(), vertex, false));
  }

  /** Shows all vertices to one of the other rules after another. */
  public void runAfterVectorizer(List<? extends Vertex> vertices) {
    for (Entry entry : entries) {
      vertices.forEach(vertex -> run(entry, (PhysicalRule<?>) entry.rule(), vertex, true));
    }
  }

  private <S> void run(Entry entry, PhysicalRule<S> rule, Vertex vertex, boolean isVectorized) {
    if (rule.followsVectorizer() != isVectorized
        || !vertex.graph().getAllWorkUnsorted().contains(vertex.work())) {
      return;
    }
    List<S> shapes;
    long start = System.nanoTime();
    try {
      shapes = new ArrayList<>(rule.matchAll(vertex));
      shapes.removeIf(it -> !isWanted(rule, it) || !gate.fire(entry, observer));
    } catch (RuntimeException | Error e) {
      observer.failed(entry.name(), "it was left out", e);
      gate.failed("rule " + entry.name(), rule instanceof Repair, e);
      return;
    } finally {
      observer.tried(entry.name(), System.nanoTime() - start);
    }
    try {
      shapes.forEach(found -> rule.apply(found, vertex));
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
