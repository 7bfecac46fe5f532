package io.propolis.rules.join;

import io.propolis.api.Costs;
import io.propolis.api.Estimate;
import io.propolis.api.Hazards;
import io.propolis.api.HiveRule;
import io.propolis.api.Patterns;
import io.propolis.api.Statistics;
import io.propolis.api.Verdict;
import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.Projections;
import io.propolis.api.plan.Subplans;
import io.propolis.api.plan.UniqueKeys;
import io.propolis.rules.common.JoinPlan;
import io.propolis.rules.common.Operators;
import io.propolis.rules.common.RequiredColumns;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Removes the duplicates of the tables in a many-to-many join whose own duplicates are discarded,
 * as in a report of retention. A user with m and n events gives m times n rows, so the few most
 * active users make most of the work.
 *
 * <pre>
 * Aggregate(a.d; count(DISTINCT b.u))        Aggregate(a.d; count(DISTINCT b.u))
 *   LeftJoin(a.u = b.u)                =&gt;      LeftJoin(a.u = b.u)
 *     a                                          DISTINCT u, d of a
 *     b                                          DISTINCT u of b
 * </pre>
 *
 * <p>Rows that agree in all the columns which the join or anything above it reads find the same
 * partners, or none, and give the same result rows; only how often differs. So every use of the
 * join must ignore duplicates, as {@link RequiredColumns} works out. That holds for every type of
 * join. The rule stops because it leaves no table as an input.
 */
final class DeduplicateJoinInputs extends HiveRule<DeduplicateJoinInputs.Inputs> {

  /** With fewer rows a key on one side, the join multiplies nothing. */
  private static final double MIN_ROWS_PER_KEY = 1.3;

  /** For each table. {@code Costs} takes keys for equally frequent, and so misses the gain. */
  private static final double MIN_SAVING = 1.22;

  DeduplicateJoinInputs() {
    super(
        Patterns.any(Join.class, join -> join.getJoinType().projectsRight()),
        "Removes duplicates from the tables of a many-to-many join under DISTINCT");
  }

  @Override
  protected Optional<Inputs> match(RelOptRuleCall call) {
    Join join = call.rel(0);
    boolean manyToMany =
        !keysOf(join, 0).isEmpty()
            && (isTable(join, 0) || isTable(join, 1))
            && IntStream.of(0, 1)
                .noneMatch(
                    side ->
                        UniqueKeys.isUniqueWhereNotNull(join.getInput(side), keysOf(join, side)));
    return Optional.of(join)
        .filter(unused -> manyToMany)
        .map(unused -> RequiredColumns.of(call))
        .filter(required -> required.ignoresDuplicates)
        .map(required -> new Inputs(join, required));
  }

  private static boolean isTable(Join join, int side) {
    return Operators.scanBelow(join.getInput(side)).isPresent();
  }

  private static ImmutableBitSet keysOf(Join join, int side) {
    return Expressions.columns(
        JoinPlan.of(join).keys().stream().map(key -> key.value(side)).collect(Collectors.toList()));
  }

  @Override
  protected Verdict correct(Inputs inputs) {
    return Verdict.require(
            Hazards.isDeterministic(inputs.join.getCondition()),
            "the condition is not deterministic")
        .and(
            () ->
                inputs.read.asList().stream()
                    .allMatch(i -> Expressions.hasExactEquality(Subplans.typeOf(inputs.join, i))),
            "a column is floating-point or of a nested type");
  }

  @Override
  protected Verdict pays(Inputs inputs, Statistics statistics) {
    Estimate saving = Estimate.real(1);
    for (int side = 0; side < 2; side++) {
      RelNode input = inputs.join.getInput(side);
      Estimate rows = statistics.rows(input);
      ImmutableBitSet keys = keysOf(inputs.join, side);
      Verdict multiplies =
          rows.atLeast(Costs.rowsWorth(2), "there are too few rows to save")
              .and(
                  () ->
                      rows.per(statistics.distinct(input, keys))
                          .atLeast(MIN_ROWS_PER_KEY, "an input has about one row a key"));
      if (!multiplies.holds()) {
        return multiplies;
      }
      if (isTable(inputs.join, side)) {
        saving =
            saving
                .times(rows.per(statistics.distinct(input, inputs.readOf(side))))
                .map(it -> it / MIN_SAVING);
      }
    }
    return saving.atLeast(1, "the inputs have few duplicates");
  }

  @Override
  protected RelNode rewrite(Inputs inputs, RelBuilder builder) {
    JoinPlan plan = JoinPlan.of(inputs.join);
    for (int side = 0; side < 2; side++) {
      ImmutableBitSet read = inputs.readOf(side);
      RelNode values = Projections.select(plan.input(side), read);
      plan =
          plan.with(
              side,
              isTable(inputs.join, side) ? Operators.distinct(values) : values,
              read::indexOf);
    }
    return inputs.required.standIn(inputs.join, plan.build(), inputs.read::indexOf);
  }

  /** A join, and the columns that it or anything above it reads. */
  static final class Inputs {
    final Join join;
    final RequiredColumns required;
    final ImmutableBitSet read;

    Inputs(Join join, RequiredColumns required) {
      this.join = join;
      this.required = required;
      read = required.columns.union(Expressions.columns(join.getCondition()));
    }

    ImmutableBitSet readOf(int side) {
      JoinPlan plan = JoinPlan.of(join);
      return read.intersect(plan.range(side)).shift(-plan.offset(side));
    }
  }
}
