package io.propolis.rules.predicate;

import io.propolis.api.Costs;
import io.propolis.api.Hazards;
import io.propolis.api.Plans;
import io.propolis.api.Statistics;
import io.propolis.api.Verdict;
import io.propolis.api.plan.Calls;
import io.propolis.api.plan.Constants;
import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.Filters;
import io.propolis.api.plan.Inlining;
import io.propolis.api.plan.Projections;
import io.propolis.api.plan.Subplans;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.hadoop.hive.ql.optimizer.calcite.reloperators.HiveTableScan;

/**
 * Puts what a condition implies on the tables below it: it passes through joins, projections and
 * filters, and leaves a filter on each other operator that it reaches, where that pays.
 */
final class DerivedFilters {
  /**
   * Hive prices the new filter and then the original again, and orders many joins the worse for it.
   */
  private static final int MAX_JOINS = 3;

  private final RelOptRuleCall call;
  private final Statistics statistics;
  private final boolean forced;
  private final Calls calls;
  private final Deque<RelNode> path = new ArrayDeque<>();
  private RelNode result;
  private Optional<Verdict> pays = Optional.empty();

  DerivedFilters(RelOptRuleCall call, Statistics statistics, boolean forced) {
    this.call = call;
    this.statistics = statistics;
    this.forced = forced;
    result = call.rel(0);
    calls = new Calls(result);
  }

  /** Says that the matched operator needs only those rows of an input that pass a condition. */
  void restrict(int input, RexNode condition) {
    result = restricted(result, input, condition);
  }

  /** Returns this, unless nothing new was derived. */
  Optional<DerivedFilters> ifAny() {
    return pays.map(verdict -> this);
  }

  /** Holds if at least one filter was worth adding. */
  Verdict pays() {
    return pays.orElseThrow(IllegalStateException::new);
  }

  RelNode result() {
    return result;
  }

  private RelNode restricted(RelNode rel, int index, RexNode condition) {
    RelNode input = Plans.input(rel, index);
    if (condition.isAlwaysTrue() || !Comparisons.isSmall(condition)) {
      return rel;
    }
    path.push(input);
    RelNode filtered = sink(input, condition);
    path.pop();
    return filtered.equals(input) ? rel : Subplans.withInput(rel, index, filtered);
  }

  private RelNode sink(RelNode rel, RexNode condition) {
    if (!Plans.expressions(rel).stream().allMatch(Hazards::isDeterministic)) {
      return rel;
    }
    if (rel instanceof Join) {
      RelNode join = rel;
      for (int side = 0; side < 2; side++) {
        join = restricted(join, side, JoinSides.underFilter((Join) rel, side, condition));
      }
      return join;
    }
    if (rel instanceof Project && !Subplans.isWindow(rel)) {
      RexNode below = Projections.below((Project) rel, condition);
      return Comparisons.isSmall(below)
          ? restricted(rel, 0, Implication.of(rel, below, Expressions.columns(below)))
          : rel;
    }
    if (isFilteredAlready() && WrittenArray.isExplodedBy(rel)) {
      return restricted(rel, 0, WrittenArray.below(rel, condition));
    }
    if (rel instanceof Aggregate && isFilteredAlready()) {
      return belowGrouping((Aggregate) rel, condition);
    }
    return rel instanceof Filter && leadsOn(Plans.input(rel, 0))
        ? restricted(rel, 0, condition)
        : filter(rel, condition);
  }

  /** Recognises the input of the matched filter, which needs no second one. */
  private boolean isFilteredAlready() {
    return path.size() == 1 && call.rel(0) instanceof Filter;
  }

  private RelNode belowGrouping(Aggregate aggregate, RexNode condition) {
    ImmutableBitSet.Builder exact = ImmutableBitSet.builder();
    for (int key = 0; key < aggregate.getGroupCount(); key++) {
      if (Expressions.hasExactEquality(Subplans.typeOf(aggregate, key))) {
        exact.set(key);
      }
    }
    RelDataType input = aggregate.getInput().getRowType();
    return restricted(
        aggregate,
        0,
        Expressions.substitute(
            Implication.of(aggregate, condition, exact.build()),
            key -> RexInputRef.of(aggregate.getGroupSet().nth(key.getIndex()), input)));
  }

  private static boolean leadsOn(RelNode rel) {
    return rel instanceof Join || (rel instanceof Project && !Subplans.isWindow(rel));
  }

  private RelNode filter(RelNode rel, RexNode condition) {
    RexNode factored = RexUtil.pullFactors(rel.getCluster().getRexBuilder(), condition);
    List<RexNode> conjuncts =
        Filters.missing(rel, Constants.simplify(rel, byColumn(rel, factored)));
    conjuncts.removeIf(conjunct -> conjunct.isA(SqlKind.IS_NOT_NULL));
    conjuncts.removeIf(conjunct -> !Inlining.staysSmall(rel, conjunct));
    if (conjuncts.isEmpty()) {
      return rel;
    }
    RexNode added = calls.and(conjuncts);
    Verdict verdict = forced ? Verdict.yes() : isWorthIt(rel, added);
    if (!pays.filter(Verdict::holds).isPresent()) {
      pays = Optional.of(verdict);
    }
    return verdict.holds() ? Filters.of(rel, added) : rel;
  }

  /**
   * Weakens a conjunct that restricts several columns in every branch to one test a column. Hive
   * would make it an IN over structs, which is not vectorized and costs more than it saves.
   */
  private RexNode byColumn(RelNode rel, RexNode condition) {
    List<RexNode> result = new ArrayList<>();
    for (RexNode conjunct : RelOptUtil.conjunctions(condition)) {
      List<RexNode> tests = new ArrayList<>();
      for (int column : Expressions.columns(conjunct)) {
        tests.add(Implication.of(rel, conjunct, ImmutableBitSet.of(column)));
      }
      tests.removeIf(RexNode::isAlwaysTrue);
      result.add(tests.size() > 1 && conjunct.isA(SqlKind.OR) ? calls.and(tests) : conjunct);
    }
    return calls.and(result);
  }

  private Verdict isWorthIt(RelNode rel, RexNode condition) {
    return new Costs(statistics)
        .filters(rel, condition, "the filter would keep most rows")
        .and(
            () -> path.stream().noneMatch(this::isSharedWork),
            "Hive computes the input once for several uses")
        .and(
            () -> Subplans.joinCount(call) <= MAX_JOINS || prunesPartitions(rel, condition),
            "among so many joins, a new filter can mislead Hive's join ordering");
  }

  private static boolean prunesPartitions(RelNode rel, RexNode condition) {
    RelNode scan = rel instanceof Filter ? Plans.input(rel, 0) : rel;
    return scan instanceof HiveTableScan
        && Expressions.columns(condition)
            .intersects(ImmutableBitSet.of(((HiveTableScan) scan).getPartOrVirtualCols()));
  }

  private boolean isSharedWork(RelNode rel) {
    return Plans.nodes(rel).stream().anyMatch(op -> op instanceof Join || op instanceof Aggregate)
        && Subplans.isShared(call, rel);
  }
}
