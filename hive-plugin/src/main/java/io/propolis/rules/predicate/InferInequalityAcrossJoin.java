package io.propolis.rules.predicate;

import io.propolis.api.Hazards;
import io.propolis.api.Patterns;
import io.propolis.api.Plans;
import io.propolis.api.plan.Calls;
import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.Joins;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Carries a constant bound across an inequality between the two sides of a join.
 *
 * <pre>
 * Join(a.v &gt; b.v)                    Join(a.v &gt; b.v)
 *   a                          =>      Filter(v &gt; 25) over a
 *   Filter(v &gt; 25) over b              Filter(v &gt; 25) over b
 * </pre>
 *
 * <p>A row that fails the new filter matches nothing, so it may go from any side that is not
 * preserved. The order must be transitive, which rules out floating-point numbers (NaN), CHAR and
 * casts that change the order. The bounded column may stand in a function that keeps the order,
 * such as {@code date_add}; integer arithmetic does not, as it wraps around.
 *
 * <p>It pays if statistics show that a fifth of the rows go. It adds no filter that is there, so it
 * stops unless shifted inequalities contradict each other; its pass has a limit for those.
 */
public final class InferInequalityAcrossJoin extends DerivingRule {
  /** Creates the rule. */
  public InferInequalityAcrossJoin() {
    super(
        Patterns.any(Join.class, join -> !inequalities(join).isEmpty()),
        "Carries a constant bound across an inequality in a join's condition");
  }

  private static List<RexNode> inequalities(Join join) {
    List<RexNode> found = new ArrayList<>();
    for (RexNode conjunct : RelOptUtil.conjunctions(join.getCondition())) {
      found.addAll(
          RelOptUtil.conjunctions(
              conjunct.isA(SqlKind.BETWEEN) ? Comparisons.spellOut(join, conjunct) : conjunct));
    }
    found.removeIf(
        conjunct ->
            !Comparisons.isPlain(conjunct)
                || conjunct.isA(SqlKind.EQUALS)
                || conjunct.isA(SqlKind.NOT_EQUALS)
                || !Expressions.isMovable(conjunct)
                || !((RexCall) conjunct)
                    .getOperands().stream()
                        .allMatch(side -> Comparisons.isOrdered(side.getType())));
    return Hazards.isDeterministic(join.getCondition()) ? found : Collections.emptyList();
  }

  @Override
  protected Optional<DerivedFilters> match(RelOptRuleCall call) {
    Join join = call.rel(0);
    DerivedFilters filters = new DerivedFilters(call, statistics(call), isForced(call));
    for (int side = 0; side < 2; side++) {
      if (!Joins.preserves(join.getJoinType(), side)) {
        List<RexNode> bounds = new ArrayList<>();
        for (RexNode inequality : inequalities(join)) {
          bounds.add(bound(join, side, inequality, 0));
          bounds.add(bound(join, side, inequality, 1));
        }
        RexNode all = new Calls(join).and(bounds);
        filters.restrict(side, RexUtil.shift(all, -JoinSides.start(join, side)));
      }
    }
    return filters.ifAny();
  }

  /** Returns what follows for one operand of an inequality, if it belongs to the given side. */
  private static RexNode bound(Join join, int side, RexNode inequality, int position) {
    Calls calls = new Calls(join);
    RexNode target = Comparisons.operand(inequality, position);
    RexNode source = Comparisons.operand(inequality, 1 - position);
    ImmutableBitSet read = Expressions.columns(target);
    if (read.isEmpty()
        || !JoinSides.columns(join, side).contains(read)
        || !JoinSides.columns(join, 1 - side).contains(Expressions.columns(source))) {
      return calls.bool(true);
    }
    SqlKind kind = Comparisons.kindFrom(position, inequality);
    boolean lower = kind == SqlKind.GREATER_THAN || kind == SqlKind.GREATER_THAN_OR_EQUAL;
    boolean strict = kind == SqlKind.GREATER_THAN || kind == SqlKind.LESS_THAN;
    Bounds bounds =
        new Bounds(
            join,
            lower,
            (literal, strictBound) ->
                Bounds.beyond(calls, target, literal, lower, strict || strictBound));
    return bounds.of(
        Plans.input(join, 1 - side), RexUtil.shift(source, -JoinSides.start(join, 1 - side)));
  }
}
