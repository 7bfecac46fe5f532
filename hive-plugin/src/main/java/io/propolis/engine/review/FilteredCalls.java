package io.propolis.engine.review;

import io.propolis.api.Plans;
import io.propolis.api.Verdict;
import io.propolis.api.plan.Subplans;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;

/**
 * Refuses a firing that adds a condition on the result of a call that can fail, with a join between
 * the two.
 *
 * <p>Hive may compute a projection after the joins above it, and so only for the rows that have a
 * partner. A filter on its result is pushed down instead, and takes a copy of the call along.
 */
final class FilteredCalls {
  private final IdentityHashMap<RelNode, BitSet> aboveJoins = new IdentityHashMap<>();
  private final IdentityHashMap<RelNode, BitSet> belowJoins = new IdentityHashMap<>();

  private FilteredCalls() {}

  static Verdict review(RelNode before, RelNode after) {
    FilteredCalls calls = new FilteredCalls();
    long now = calls.conditionsIn(after);
    return Verdict.require(
        now == 0 || now <= calls.conditionsIn(before),
        "a new filter would compute a call that can fail before its joins");
  }

  private long conditionsIn(RelNode plan) {
    long count = 0;
    for (RelNode rel : Plans.nodes(plan)) {
      if (rel instanceof Filter) {
        BitSet risky = resultsOf(rel, false);
        count +=
            RelOptUtil.conjunctions(((Filter) rel).getCondition()).stream()
                .filter(conjunct -> reads(conjunct, risky))
                .count();
      }
    }
    return count;
  }

  private static boolean reads(RexNode expression, BitSet columns) {
    return !columns.isEmpty()
        && RelOptUtil.InputFinder.bits(expression).toBitSet().intersects(columns);
  }

  /** Returns the columns that such a call computes, as far as a filter can sink to it. */
  private BitSet resultsOf(RelNode rel, boolean isBelowJoin) {
    IdentityHashMap<RelNode, BitSet> results = isBelowJoin ? belowJoins : aboveJoins;
    BitSet known = results.get(rel);
    if (known == null) {
      known = find(rel, isBelowJoin);
      results.put(rel, known);
    }
    return known;
  }

  private BitSet find(RelNode rel, boolean isBelowJoin) {
    BitSet columns = new BitSet();
    if (rel instanceof Project) {
      BitSet below = resultsOf(Plans.input(rel, 0), isBelowJoin);
      List<RexNode> values = ((Project) rel).getProjects();
      for (int i = 0; i < values.size(); i++) {
        RexNode value = values.get(i);
        columns.set(
            i,
            (reads(value, below) || (isBelowJoin && FailureRisk.occursIn(value)))
                && !RexOver.containsOver(value));
      }
    } else if (rel instanceof Filter || rel instanceof Join) {
      int offset = 0;
      for (RelNode input : Plans.inputs(rel)) {
        int start = offset;
        resultsOf(input, isBelowJoin || rel instanceof Join).stream()
            .forEach(column -> columns.set(start + column));
        offset += Subplans.width(input);
      }
    }
    return columns;
  }
}
