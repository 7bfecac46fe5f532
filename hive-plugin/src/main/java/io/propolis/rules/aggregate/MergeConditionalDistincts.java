package io.propolis.rules.aggregate;

import io.propolis.api.Costs;
import io.propolis.api.Estimate;
import io.propolis.api.HiveRule;
import io.propolis.api.Patterns;
import io.propolis.api.Statistics;
import io.propolis.api.Verdict;
import io.propolis.api.plan.AggregateCalls;
import java.util.Optional;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.tools.RelBuilder;

/**
 * Groups once by a value whose duplicates several aggregates remove under different conditions.
 * Hive takes each for a value of its own, and shuffles it once for each.
 *
 * <pre>
 * Aggregate(g; count(DISTINCT u if p), count(DISTINCT u if q), sum(v))
 *   t
 * =&gt;
 * Aggregate(g; count(x if f), count(x if h), sum(s))
 *   Aggregate(g, x = u if p OR q; f = max(1 if p), h = max(1 if q), s = sum(v))
 *     t
 * </pre>
 *
 * <p>A value is among those of {@code u if p} exactly if some row with it meets {@code p}, which is
 * what the flag says. Every row stays in some lower group, so the upper groups are the same, and
 * NULL is skipped as before. A column that an outer join equates with {@code u} counts as {@code u
 * if} it matched. Other values get a grouping set each; see {@link DistinctGroups}. There are never
 * more groups than Hive would shuffle. The rule stops because it leaves no DISTINCT.
 */
final class MergeConditionalDistincts extends HiveRule<DistinctGroups> {

  private final boolean early;

  /**
   * Takes whether this is the early run, which leaves alone what {@link #cannotWait} does not name.
   */
  MergeConditionalDistincts(boolean early) {
    super(
        Patterns.any(
            Aggregate.class,
            aggregate ->
                Aggregate.isSimple(aggregate)
                    && AggregateCalls.distinctLists(aggregate).size() > 1),
        "Groups once by a value that several DISTINCT aggregates take under conditions");
    this.early = early;
  }

  /**
   * Hive is about to expand distinct counts to grouping sets, and to move conditions below a join.
   * Other aggregates wait until their conditions have had the chance to become a filter.
   */
  private static boolean cannotWait(Aggregate aggregate) {
    return hasOnlyDistinctCounts(aggregate)
        || (aggregate.getGroupCount() > 0 && Terms.core(aggregate.getInput()) instanceof Join);
  }

  private static boolean hasOnlyDistinctCounts(Aggregate aggregate) {
    return aggregate.getAggCallList().stream()
        .allMatch(call -> call.isDistinct() && AggregateCalls.nameOf(call).equals("count"));
  }

  @Override
  protected Optional<DistinctGroups> match(RelOptRuleCall call) {
    return Optional.of(call.<Aggregate>rel(0))
        .filter(aggregate -> !early || cannotWait(aggregate))
        .map(DistinctGroups::new)
        .filter(DistinctGroups::sharesSubjects);
  }

  @Override
  protected Verdict correct(DistinctGroups groups) {
    return groups.correct();
  }

  /**
   * Hive's own plan for counts has two stages too. For the rest, one more vertex is all that can be
   * lost.
   */
  @Override
  protected Verdict pays(DistinctGroups groups, Statistics statistics) {
    if (hasOnlyDistinctCounts(groups.aggregate)) {
      return Verdict.yes();
    }
    Estimate rows = statistics.scannedRows(groups.aggregate);
    return Verdict.require(
        !rows.isReal() || rows.value() >= Costs.rowsWorth(1), "there are too few rows to save");
  }

  @Override
  protected RelNode rewrite(DistinctGroups groups, RelBuilder builder) {
    return groups.build();
  }
}
