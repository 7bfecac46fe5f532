package io.propolis.hive.planner;

import io.propolis.api.Plans;
import io.propolis.api.plan.Expressions;
import java.util.IdentityHashMap;
import java.util.List;
import org.apache.calcite.plan.RelOptPredicateList;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Finds whether a query does more with the keys of its grouping sets than show them and sort by
 * them. If not, only a fact that makes a key constant can change its plan.
 */
final class SubtotalKeys {
  private final IdentityHashMap<RelNode, ImmutableBitSet> known = new IdentityHashMap<>();
  private boolean used;

  private SubtotalKeys() {}

  /**
   * Returns whether these pulled-up predicates could change the result. If the query only selects
   * or sorts by its grouping keys, they cannot: the plan is left alone, and EXPLAIN reports no
   * repair.
   */
  static boolean mayMatter(RelOptPredicateList facts, RelNode plan) {
    return !facts.constantMap.isEmpty()
        || facts.pulledUpPredicates.stream().anyMatch(fact -> Expressions.columns(fact).isEmpty())
        || areUsedIn(plan);
  }

  private static boolean areUsedIn(RelNode plan) {
    SubtotalKeys search = new SubtotalKeys();
    search.keysOf(plan);
    return search.used;
  }

  private ImmutableBitSet keysOf(RelNode rel) {
    ImmutableBitSet keys = known.get(rel);
    if (keys == null) {
      keys = derive(rel);
      known.put(rel, keys);
    }
    return keys;
  }

  private ImmutableBitSet derive(RelNode rel) {
    ImmutableBitSet below = ImmutableBitSet.of();
    for (RelNode input : Plans.inputs(rel)) {
      below = below.union(keysOf(input));
    }
    for (RexNode expression : Plans.expressions(rel)) {
      boolean shown = rel instanceof Project && expression instanceof RexInputRef;
      used |= !shown && Expressions.columns(expression).intersects(below);
      for (RexNode part : Plans.parts(expression)) {
        used |=
            part instanceof RexSubQuery && !keysOf(((RexSubQuery) part).rel).union(below).isEmpty();
      }
    }
    if (rel instanceof Filter || rel instanceof Sort) {
      return below;
    }
    if (rel instanceof Project) {
      List<RexNode> values = ((Project) rel).getProjects();
      ImmutableBitSet.Builder keys = ImmutableBitSet.builder();
      for (int i = 0; i < values.size(); i++) {
        if (Expressions.columns(values.get(i)).intersects(below)) {
          keys.set(i);
        }
      }
      return keys.build();
    }
    used |= !below.isEmpty();
    return rel instanceof Aggregate && ((Aggregate) rel).getGroupSets().size() > 1
        ? ImmutableBitSet.range(((Aggregate) rel).getGroupCount())
        : ImmutableBitSet.of();
  }
}
