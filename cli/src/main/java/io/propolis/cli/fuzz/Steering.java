package io.propolis.cli.fuzz;

import io.propolis.cli.fuzz.generate.Dice;
import io.propolis.cli.fuzz.generate.Shape;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Leans generation toward the rules that have been executed least. It learns from the plans which
 * shapes reach which rules, so it needs no list of them, and serves a third party's rules alike.
 */
final class Steering {
  private final Dice dice;
  private final List<Shape> shapes;
  private final Map<Shape, Integer> tries = new EnumMap<>(Shape.class);
  private final Map<String, Map<Shape, Integer>> hits = new HashMap<>();
  private final Map<String, Integer> executions = new LinkedHashMap<>();

  Steering(Dice dice, List<Shape> shapes, List<String> rules) {
    this.shapes = shapes;
    this.dice = dice;
    rules.forEach(rule -> executions.put(rule, 0));
  }

  Shape nextShape() {
    List<String> reached = executions.keySet().stream().filter(hits::containsKey).toList();
    if (reached.isEmpty() || dice.percent(neverExecuted().isEmpty() ? 20 : 70)) {
      return leastTriedShape();
    }
    String rule = dice.weighted(reached, name -> Math.pow(1 + timesExecuted(name), -3));
    Map<Shape, Integer> byShape = hits.getOrDefault(rule, Map.of());
    return dice.weighted(
        shapes,
        shape ->
            Math.pow(byShape.getOrDefault(shape, 0) / (1.0 + tries.getOrDefault(shape, 0)), 2));
  }

  Shape leastTriedShape() {
    return dice.weighted(shapes, shape -> Math.pow(1 + tries.getOrDefault(shape, 0), -3));
  }

  void planned(Shape shape, List<String> acting) {
    tries.merge(shape, 1, Integer::sum);
    for (String rule : acting) {
      hits.computeIfAbsent(rule, name -> new EnumMap<>(Shape.class)).merge(shape, 1, Integer::sum);
    }
  }

  void executed(List<String> acting) {
    acting.forEach(rule -> executions.computeIfPresent(rule, (name, count) -> count + 1));
  }

  /**
   * Passes over a plan that only rules far ahead of the others have changed, unless its shape was
   * asked for.
   */
  boolean isWorthExecuting(List<String> acting) {
    if (shapes.size() < Shape.values().length) {
      return !acting.isEmpty();
    }
    double mean =
        executions.values().stream()
            .filter(count -> count > 0)
            .mapToInt(count -> count)
            .average()
            .orElse(0);
    return acting.stream()
        .anyMatch(rule -> executions.containsKey(rule) && timesExecuted(rule) <= 2 * mean);
  }

  List<String> neverExecuted() {
    return executions.keySet().stream()
        .filter(rule -> timesExecuted(rule) == 0 && RuleChoice.mustFire(rule))
        .toList();
  }

  /** Returns, for each rule under test, the number of executed queries whose plan it changed. */
  Map<String, Integer> executions() {
    return Collections.unmodifiableMap(executions);
  }

  private int timesExecuted(String rule) {
    return executions.getOrDefault(rule, 0);
  }
}
