package io.propolis.rules.predicate;

import io.propolis.api.Hazards;
import io.propolis.api.Patterns;
import io.propolis.api.Plans;
import io.propolis.api.plan.Calls;
import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.Joins;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

/**
 * Filters each table by what an OR, a CASE or a COALESCE over several tables implies for it.
 *
 * <pre>
 * Join((a.k = 1 AND a.v &lt; b.v) OR (a.k = 2 AND a.v &gt; b.v))      the same Join
 *   a                                                        =>      Filter(k IN (1, 2)) over a
 *   b                                                                b
 * </pre>
 *
 * <p>The original stays, and the new filter is true wherever the original is, so it drops only rows
 * that would be dropped later. Parts that are not deterministic or can fail are left out of it. At
 * an outer join, a row is also kept if its absence would pad a partner that then passes; see {@link
 * JoinSides}. A join's own condition says nothing about a preserved side. Above an aggregate, what
 * follows for the grouping keys removes whole groups. Above the lateral view of an array of
 * constants, a row is needed only if the condition holds for one of them.
 *
 * <p>It pays if statistics show that a fifth of the rows go. It stops because it adds no filter
 * that is there, and derives only downwards. Hive's inference runs after it, never in turns with
 * it.
 */
public final class DeriveFilterFromDisjunction extends DerivingRule {
  /** Creates the rule. */
  public DeriveFilterFromDisjunction() {
    super(
        Patterns.any(RelNode.class, rel -> !sources(rel).isEmpty()),
        "Filters each table by what an OR, CASE or COALESCE over several tables implies for it");
  }

  private static List<RexNode> sources(RelNode rel) {
    if (!(rel instanceof Join || (rel instanceof Filter && hasParts(Plans.input(rel, 0))))) {
      return Collections.emptyList();
    }
    List<RexNode> conjuncts = RelOptUtil.conjunctions(Plans.expressions(rel).get(0));
    if (!conjuncts.stream().allMatch(Hazards::isDeterministic)) {
      return Collections.emptyList();
    }
    boolean isOverView = rel instanceof Filter && WrittenArray.isExplodedBy(Plans.input(rel, 0));
    conjuncts.removeIf(
        conjunct -> !(isOverView || hasAlternatives(conjunct)) || !Comparisons.isSmall(conjunct));
    return conjuncts;
  }

  private static boolean hasParts(RelNode input) {
    return input instanceof Join
        || WrittenArray.isExplodedBy(input)
        || (input instanceof Aggregate
            && ((Aggregate) input).getGroupType() == Aggregate.Group.SIMPLE
            && ((Aggregate) input).getGroupCount() > 0);
  }

  private static boolean hasAlternatives(RexNode conjunct) {
    return Expressions.contains(
        conjunct,
        part -> part.isA(SqlKind.OR) || part.isA(SqlKind.ROW) || Implication.isChoice(part));
  }

  @Override
  protected Optional<DerivedFilters> match(RelOptRuleCall call) {
    RelNode rel = call.rel(0);
    RexNode condition = new Calls(rel).and(sources(rel));
    DerivedFilters filters = new DerivedFilters(call, statistics(call), isForced(call));
    if (rel instanceof Filter) {
      filters.restrict(0, condition);
    } else {
      for (int side = 0; side < 2; side++) {
        if (!Joins.preserves(((Join) rel).getJoinType(), side)) {
          filters.restrict(side, JoinSides.whenMatched((Join) rel, side, condition));
        }
      }
    }
    return filters.ifAny();
  }
}
