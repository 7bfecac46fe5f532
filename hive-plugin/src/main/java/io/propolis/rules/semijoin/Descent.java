package io.propolis.rules.semijoin;

import io.propolis.api.Hazards;
import io.propolis.api.Plans;
import io.propolis.api.Verdict;
import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.Inlining;
import io.propolis.api.plan.Subplans;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexNode;

/**
 * The way from a probe down through filters, plain projections and other probes to the first
 * operator that matters. Passing those alone gains nothing, and would part a filter from its scan.
 */
final class Descent {
  /** The probe as it would stand directly above that operator, which is its {@code left}. */
  final SemiJoinFilter probe;

  /** Whether the probe may get there. */
  final Verdict passable;

  /** The operators passed, from the top. */
  private final List<RelNode> passed;

  private Descent(SemiJoinFilter probe, Verdict passable, List<RelNode> passed) {
    this.probe = probe;
    this.passable = passable;
    this.passed = passed;
  }

  static Descent of(SemiJoinFilter start) {
    List<RelNode> passed = new ArrayList<>();
    SemiJoinFilter probe = start;
    Verdict passable = Verdict.yes();
    for (RelNode rel = start.left; isTransparent(rel); rel = probe.left) {
      passed.add(rel);
      passable = passable.holds() ? canPass(probe) : passable;
      RelNode input = Plans.input(rel, 0);
      probe =
          rel instanceof Project
              ? probe.on(input, ((Project) rel).getProjects()::get)
              : probe.renumbered(input, column -> column);
      if (rel instanceof Project && Inlining.hasOutgrown(probe.condition, start.condition)) {
        return new Descent(probe, Verdict.no("the condition would grow too large"), passed);
      }
    }
    SemiJoinFilter arrived = probe;
    return new Descent(
        arrived,
        passable.and(
            () -> Expressions.isMovable(arrived.condition),
            "the condition is not deterministic, or could fail on other rows"),
        passed);
  }

  static boolean isTransparent(RelNode rel) {
    return Subplans.isRowWise(rel) || SemiJoinFilter.isSemiOrAntiJoin(rel);
  }

  /**
   * Tests that the filtered operator may see fewer rows, and that no key would become a constant.
   */
  static Verdict canPass(SemiJoinFilter probe) {
    List<RexNode> expressions = Plans.expressions(probe.left);
    return Verdict.require(
            expressions.stream().allMatch(Hazards::isDeterministic),
            "an expression on the way is not deterministic")
        .and(
            () ->
                !(probe.left instanceof Project)
                    || probe.columns().asList().stream()
                        .noneMatch(i -> Expressions.columns(expressions.get(i)).isEmpty()),
            "a key is a constant");
  }

  /** Returns the operators passed, and the one reached. */
  Stream<RelNode> operators() {
    return Stream.concat(passed.stream(), Stream.of(probe.left));
  }

  /** Puts the operators passed back, over a replacement for the one reached. */
  RelNode rebuild(RelNode bottom) {
    RelNode rel = bottom;
    for (int i = passed.size() - 1; i >= 0; i--) {
      rel = Subplans.withInput(passed.get(i), 0, rel);
    }
    return rel;
  }
}
