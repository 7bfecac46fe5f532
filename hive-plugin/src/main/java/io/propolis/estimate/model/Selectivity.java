package io.propolis.estimate.model;

import io.propolis.api.Estimate;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.hadoop.hive.ql.optimizer.calcite.reloperators.HiveIn;

/** Estimates the fraction of an input's rows that a predicate keeps. */
final class Selectivity {
  private static final Estimate ALL = Estimate.real(1);

  /** What a predicate keeps that statistics cannot judge. */
  static final Estimate UNJUDGED = Estimate.between(0.02, 0.5, 1);

  private final NodeStats input;

  Selectivity(NodeStats input) {
    this.input = input;
  }

  /**
   * Takes conjuncts without SEARCH. Bounds on one column are judged together, the rest one by one.
   */
  Estimate of(List<RexNode> conjuncts) {
    Map<Integer, Interval> intervals = new LinkedHashMap<>();
    Set<Integer> notNull = new LinkedHashSet<>();
    Estimate kept = ALL;
    for (RexNode conjunct : conjuncts) {
      Optional<Interval> interval = Interval.of(conjunct);
      if (interval.isPresent()) {
        intervals.merge(interval.get().column, interval.get(), Interval::intersect);
      } else if (conjunct.isA(SqlKind.IS_NOT_NULL) && operand(conjunct) instanceof RexInputRef) {
        notNull.add(((RexInputRef) operand(conjunct)).getIndex());
      } else {
        kept = kept.times(of(conjunct));
      }
    }
    for (Interval interval : intervals.values()) {
      kept = kept.times(interval.fractionOf(input.column(interval.column)));
      notNull.add(interval.column);
    }
    for (int column : notNull) {
      kept = kept.times(input.column(column).notNull());
    }
    return kept;
  }

  /** Returns whether statistics give a close estimate for a conjunct. */
  boolean canJudge(RexNode conjunct) {
    Estimate kept = of(Collections.singletonList(conjunct));
    return kept.isReal() && !SampledRows.isRough(kept);
  }

  private Estimate of(RexNode predicate) {
    switch (predicate.getKind()) {
      case LITERAL:
        return Estimate.real(predicate.isAlwaysTrue() ? 1 : 0);
      case OR:
        return RelOptUtil.disjunctions(predicate).stream()
            .map(branch -> of(RelOptUtil.conjunctions(branch)))
            .reduce(Estimate.real(0), Estimate::plus)
            .min(ALL);
      case EQUALS:
      case IS_NOT_DISTINCT_FROM:
        return membership((RexCall) predicate);
      case NOT_EQUALS:
        return opposite(membership((RexCall) predicate));
      case NOT:
      case IS_NOT_TRUE:
        return opposite(of(RelOptUtil.conjunctions(operand(predicate))));
      case IS_NULL:
        return columnOf(operand(predicate)).map(column -> column.nulls).orElse(UNJUDGED);
      case IS_NOT_NULL:
        // Hive puts this on every join key, and few of those are NULL.
        return columnOf(operand(predicate)).map(Column::notNull).orElse(ALL);
      default:
        // Hive's IN has no kind of its own from 4.1 on.
        boolean isIn =
            predicate instanceof RexCall && ((RexCall) predicate).getOperator() instanceof HiveIn;
        return isIn ? membership((RexCall) predicate) : UNJUDGED;
    }
  }

  private static Estimate opposite(Estimate kept) {
    return kept.high() - kept.low() > 0.5
        ? UNJUDGED
        : kept.map(f -> Math.max(UNJUDGED.low(), 1 - f));
  }

  /**
   * Judges {@code x = c} and {@code x IN (c, ...)}, with the constant of the first on either side.
   */
  private Estimate membership(RexCall call) {
    List<RexNode> variables =
        call.getOperands().stream()
            .filter(operand -> !RelOptUtil.InputFinder.bits(operand).isEmpty())
            .collect(Collectors.toList());
    if (variables.size() != 1) {
      return UNJUDGED;
    }
    int constants = call.getOperands().size() - 1;
    return columnOf(variables.get(0))
        .map(
            column ->
                Estimate.real(constants).per(column.distinct()).min(ALL).times(column.notNull()))
        .orElse(UNJUDGED);
  }

  private Optional<Column> columnOf(RexNode expression) {
    return Interval.reference(expression).map(reference -> input.column(reference.getIndex()));
  }

  private static RexNode operand(RexNode call) {
    return ((RexCall) call).getOperands().get(0);
  }
}
