package io.propolis.rules.join;

import io.propolis.api.Hazards;
import io.propolis.api.HiveRule;
import io.propolis.api.Patterns;
import io.propolis.api.Verdict;
import io.propolis.api.plan.Comparison;
import io.propolis.api.plan.UniqueKeys;
import io.propolis.rules.common.JoinPlan;
import io.propolis.rules.common.RequiredColumns;
import java.util.Optional;
import java.util.OptionalInt;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Removes an outer join whose padded side nobody reads.
 *
 * <pre>
 * Project(a.*)                     Project(a.*)
 *   LeftJoin(a.k = b.k)      =&gt;      a
 *     a
 *     Aggregate(k; ...) b
 * </pre>
 *
 * <p>An outer join keeps every row of its preserved side, so all it can do to them is to repeat
 * them. It repeats none if its keys are unique on the padded side; and repeats do not matter if all
 * that uses the join ignores duplicates. Uniqueness must be proven, by grouping, by {@code
 * row_number() = 1} or by a RELY constraint, and the keys must be compared as they were grouped.
 * Other conjuncts only take partners away. NULL keys find no partner, except with {@code <=>}. An
 * empty padded side changes nothing.
 *
 * <p>The rewrite only removes work, so it needs no statistics, and it stops.
 */
final class RemoveUnusedOuterJoin extends HiveRule<RemoveUnusedOuterJoin.Unused> {
  RemoveUnusedOuterJoin() {
    super(
        Patterns.any(
            Join.class,
            join ->
                join.getJoinType() == JoinRelType.LEFT || join.getJoinType() == JoinRelType.RIGHT),
        "Removes an outer join that adds no needed column and repeats no row");
  }

  @Override
  protected Optional<Unused> match(RelOptRuleCall call) {
    Unused unused = new Unused(call.rel(0), RequiredColumns.of(call));
    return Optional.of(unused).filter(it -> it.required.isMetBy(it.join, it.preserved));
  }

  @Override
  protected Verdict correct(Unused unused) {
    if (!unused.required.ignoresDuplicates && !unused.findsOnePartner()) {
      return KeyAdvice.decline(
          "the keys of the padded side are not proven unique", unused.join, 1 - unused.preserved);
    }
    return Verdict.require(
            Hazards.isDeterministic(unused.join.getCondition()),
            "the condition is not deterministic")
        .and(
            () -> !RequiredColumns.hasCheck(unused.join.getInput(1 - unused.preserved)),
            "the padded side has a check that may fail the statement");
  }

  @Override
  protected RelNode rewrite(Unused unused, RelBuilder builder) {
    return unused.required.standIn(
        unused.join, unused.preserved, unused.join.getInput(unused.preserved));
  }

  /** An outer join, and what is needed of it. */
  static final class Unused {
    final Join join;
    final RequiredColumns required;
    final int preserved;

    Unused(Join join, RequiredColumns required) {
      this.join = join;
      this.required = required;
      this.preserved = join.getJoinType() == JoinRelType.LEFT ? 0 : 1;
    }

    boolean findsOnePartner() {
      int padded = 1 - preserved;
      ImmutableBitSet.Builder strict = ImmutableBitSet.builder();
      ImmutableBitSet.Builder all = ImmutableBitSet.builder();
      for (Comparison key : JoinPlan.of(join).keys()) {
        OptionalInt column = UniqueKeys.source(key.value(padded));
        if (column.isPresent() && key.isExact()) {
          all.set(column.getAsInt());
          if (!key.isNullSafe()) {
            strict.set(column.getAsInt());
          }
        }
      }
      return UniqueKeys.isUniqueWhereNotNull(join.getInput(padded), strict.build())
          || UniqueKeys.isUnique(join.getInput(padded), all.build());
    }
  }
}
