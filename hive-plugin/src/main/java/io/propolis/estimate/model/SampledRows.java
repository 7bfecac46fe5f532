package io.propolis.estimate.model;

import io.propolis.api.Estimate;
import io.propolis.api.Plans;
import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.Inlining;
import io.propolis.api.plan.NestedFields;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;

/** A table's sample, as it looks above some filters and projections. */
final class SampledRows {
  /** Stacked projections can define a value of any size. */
  private static final int MAX_NODES = 1000;

  /** An estimate whose ends are further apart than this rests on a handful of rows. */
  private static final double ROUGH = 2;

  private final Sample sample;
  private final List<RexNode> conjuncts;
  private final IntFunction<Optional<RexNode>> definitions;
  private final Map<Integer, Optional<RexNode>> columns = new HashMap<>();

  private SampledRows(
      Sample sample, List<RexNode> conjuncts, IntFunction<Optional<RexNode>> definitions) {
    this.sample = sample;
    this.conjuncts = conjuncts;
    this.definitions = definitions;
  }

  static SampledRows of(Sample sample, RelDataType rowType) {
    return new SampledRows(
        sample, Collections.emptyList(), index -> Optional.of(RexInputRef.of(index, rowType)));
  }

  SampledRows select(List<RexNode> expressions) {
    return new SampledRows(sample, conjuncts, index -> onTable(expressions.get(index)));
  }

  SampledRows where(List<RexNode> more) {
    return new SampledRows(sample, and(more), this::column);
  }

  /** Returns whether it is to be asked also where statistics have an answer. */
  boolean refines() {
    return sample.effort() == Effort.ALL;
  }

  /** Returns whether a conjunct is worth a look at the rows. */
  boolean isNeededFor(RexNode conjunct, Selectivity byStatistics) {
    return refines()
        || (sample.effort() == Effort.SKEW && !hasOnlyRanges(conjunct))
        || !byStatistics.canJudge(conjunct);
  }

  private static boolean hasOnlyRanges(RexNode predicate) {
    return (predicate.isA(SqlKind.AND) || predicate.isA(SqlKind.OR))
        ? Plans.operands(predicate).stream().allMatch(SampledRows::hasOnlyRanges)
        : Interval.of(predicate).isPresent();
  }

  boolean canEvaluate(RexNode expression) {
    return onTable(expression).isPresent();
  }

  /**
   * Estimates what further conjuncts keep. Where few sampled rows pass, statistics are the finer
   * instrument, unless they could not judge or the sample refutes them.
   */
  Estimate kept(List<RexNode> more, Estimate byStatistics) {
    Optional<Estimate> before = conjuncts.isEmpty() ? Optional.empty() : sample.fraction(conjuncts);
    Optional<Estimate> sampled =
        before.isPresent() && !isRough(before.get())
            ? sample
                .fraction(and(more))
                .map(both -> both.with(before.get(), (a, b) -> Math.min(1, a / b)))
            : sample.fraction(onTable(more));
    return sampled
        .filter(
            seen ->
                !isRough(seen)
                    || !byStatistics.isReal()
                    || byStatistics.high() > seen.high()
                    || byStatistics.high() < seen.low())
        .orElse(byStatistics);
  }

  /** Counts combinations. Behind a filter, only if enough sampled rows are left to tell. */
  Optional<Estimate> distinct(ImmutableBitSet indexes) {
    return values(indexes)
        .flatMap(values -> sample.distinct(values, conjuncts))
        .filter(count -> conjuncts.isEmpty() || !isRough(count));
  }

  /** Counts combinations in the whole table, which bounds those behind any filter. */
  Optional<Estimate> distinctInTable(ImmutableBitSet indexes) {
    return values(indexes).flatMap(values -> sample.distinct(values, Collections.emptyList()));
  }

  /** Describes a field of a nested column as the whole table has it. */
  Optional<Column> field(RexNode field) {
    return onTable(field).filter(NestedFields::isField).flatMap(sample::field);
  }

  Optional<Estimate> mostCommon(ImmutableBitSet indexes) {
    return values(indexes).flatMap(sample::mostCommon);
  }

  static boolean isRough(Estimate estimate) {
    return estimate.high() > ROUGH * estimate.low();
  }

  private Optional<List<RexNode>> values(ImmutableBitSet indexes) {
    List<RexNode> values = new ArrayList<>();
    indexes.forEach(index -> column(index).ifPresent(values::add));
    return Optional.of(values).filter(all -> all.size() == indexes.cardinality());
  }

  private List<RexNode> and(List<RexNode> more) {
    List<RexNode> all = new ArrayList<>(conjuncts);
    all.addAll(onTable(more));
    return all;
  }

  /** Restates those expressions on the table's columns that can be evaluated there. */
  private List<RexNode> onTable(List<RexNode> expressions) {
    List<RexNode> restated = new ArrayList<>();
    expressions.forEach(expression -> onTable(expression).ifPresent(restated::add));
    return restated;
  }

  private Optional<RexNode> onTable(RexNode expression) {
    if (Inlining.size(expression) > MAX_NODES
        || !(NestedFields.isColumnOrField(expression) || sample.canEvaluate(expression))
        || !Expressions.columns(expression).asList().stream()
            .allMatch(i -> column(i).isPresent())) {
      return Optional.empty();
    }
    return Optional.of(Expressions.substitute(expression, it -> column(it.getIndex()).orElse(it)))
        .filter(restated -> Inlining.size(restated) <= MAX_NODES);
  }

  private Optional<RexNode> column(int index) {
    return columns.computeIfAbsent(index, definitions::apply);
  }
}
