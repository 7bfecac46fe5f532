package io.propolis.engine.review;

import io.propolis.api.Plans;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Predicate;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexSubQuery;

/**
 * How often a plan runs each of its operators, those of its subqueries included. What is shared
 * runs once for each use, unless Hive happens to share it again.
 */
final class ReadCounts {
  private final IdentityHashMap<RelNode, Double> counts = new IdentityHashMap<>();

  /** Each operator comes after all that it reads. */
  private final List<RelNode> operators = new ArrayList<>();

  ReadCounts(RelNode plan) {
    RelNode root = Plans.unwrap(plan);
    collect(root);
    counts.put(root, 1.0);
    for (int i = operators.size() - 1; i >= 0; i--) {
      RelNode reader = operators.get(i);
      sources(reader).forEach(source -> counts.merge(source, of(reader), Double::sum));
    }
  }

  private void collect(RelNode rel) {
    if (counts.putIfAbsent(rel, 0.0) == null) {
      sources(rel).forEach(this::collect);
      operators.add(rel);
    }
  }

  private static List<RelNode> sources(RelNode rel) {
    List<RelNode> sources = new ArrayList<>(Plans.inputs(rel));
    Plans.expressions(rel).stream()
        .flatMap(expression -> Plans.parts(expression).stream())
        .filter(RexSubQuery.class::isInstance)
        .forEach(subquery -> sources.add(((RexSubQuery) subquery).rel));
    return sources;
  }

  List<RelNode> operators() {
    return operators;
  }

  double of(RelNode operator) {
    return counts.getOrDefault(operator, 0.0);
  }

  /** Counts the runs of the operators that pass a test. */
  double count(Predicate<RelNode> test) {
    return operators.stream().filter(test).mapToDouble(this::of).sum();
  }
}
