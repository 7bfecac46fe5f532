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
 * The way from a semi join down through filters, plain projections and other semi joins to the
 * first operator that matters. Passing those alone gains nothing, and would part a filter from its
 * scan.
 */
final class Descent {
  /** The semi join as it would stand directly above that operator, which is its {@code left}. */
  final SemiJoinFilter semiJoin;

  /** Whether the semi join may get there. */
  final Verdict passable;

  /** The operators passed, from the top. */
  private final List<RelNode> passed;

  private Descent(SemiJoinFilter semiJoin, Verdict passable, List<RelNode> passed) {
    this.semiJoin = semiJoin;
    this.passable = passable;
    this.passed = passed;
  }

  static Descent of(SemiJoinFilter start) {
    List<RelNode> passed = new ArrayList<>();
    SemiJoinFilter semiJoin = start;
    Verdict passable = Verdict.yes();
    for (RelNode rel = start.left; isTransparent(rel); rel = semiJoin.left) {
      passed.add(rel);
      passable = passable.holds() ? canPass(semiJoin) : passable;
      RelNode input = Plans.input(rel, 0);
      semiJoin =
          rel instanceof Project
              ? semiJoin.on(input, ((Project) rel).getProjects()::get)
              : semiJoin.renumbered(input, column -> column);
      if (rel instanceof Project && Inlining.hasOutgrown(semiJoin.condition, start.condition)) {
        return new Descent(semiJoin, Verdict.no("the condition would grow too large"), passed);
      }
    }
    SemiJoinFilter arrived = semiJoin;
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
  static Verdict canPass(SemiJoinFilter semiJoin) {
    List<RexNode> expressions = Plans.expressions(semiJoin.left);
    return Verdict.require(
            expressions.stream().allMatch(Hazards::isDeterministic),
            "an expression on the way is not deterministic")
        .and(
            () ->
                !(semiJoin.left instanceof Project)
                    || semiJoin.columns().asList().stream()
                        .noneMatch(i -> Expressions.columns(expressions.get(i)).isEmpty()),
            "a key is a constant");
  }

  /** Returns the operators passed, and the one reached. */
  Stream<RelNode> operators() {
    return Stream.concat(passed.stream(), Stream.of(semiJoin.left));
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
