package io.propolis.engine;

import io.propolis.api.PhysicalRule;
import io.propolis.api.Repair;
import io.propolis.api.Verdict;
import io.propolis.api.Vertex;
import io.propolis.api.plan.OwnOperator;
import io.propolis.api.spi.Observer;
import io.propolis.engine.catalog.Entry;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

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

  /** Shows a vertex to each rule that waits for nothing, for as long as the vertex exists. */
  public void run(Vertex vertex) {
    run(Collections.singleton(vertex), it -> !it.followsRewrites() && !it.followsVectorizer());
  }

  /** Runs the rules that have waited for those. */
  public void runAfterRewrites(List<? extends Vertex> vertices) {
    run(vertices, it -> it.followsRewrites() && !it.followsVectorizer());
  }

  /** Runs the rules that have waited for Hive's vectorizer. */
  public void runAfterVectorizer(List<? extends Vertex> vertices) {
    run(vertices, PhysicalRule::followsVectorizer);
  }

  /** Implements {@link Vertex#replacementBy}. It counts as a rewrite, and so gets a second try. */
  public Optional<Runnable> replacementBy(OwnOperator operator, Vertex vertex) {
    return gate.remedy(operator)
        .flatMap(entry -> replacementBy(entry, (PhysicalRule<?>) entry.rule(), vertex));
  }

  private <S> Optional<Runnable> replacementBy(Entry entry, PhysicalRule<S> rule, Vertex vertex) {
    List<S> shapes = new ArrayList<>(rule.matchAll(vertex));
    shapes.removeIf(it -> !rule.correct(it).holds());
    Runnable step =
        () -> {
          gate.fire(entry, observer);
          shapes.forEach(it -> rule.apply(it, vertex));
        };
    return shapes.isEmpty() ? Optional.empty() : Optional.of(step);
  }

  private void run(Collection<? extends Vertex> vertices, Predicate<PhysicalRule<?>> isDue) {
    for (Entry entry : entries) {
      PhysicalRule<?> rule = (PhysicalRule<?>) entry.rule();
      if (isDue.test(rule)) {
        vertices.forEach(vertex -> run(entry, rule, vertex));
      }
    }
  }

  private <S> void run(Entry entry, PhysicalRule<S> rule, Vertex vertex) {
    if (!vertex.graph().getAllWorkUnsorted().contains(vertex.work())) {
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
