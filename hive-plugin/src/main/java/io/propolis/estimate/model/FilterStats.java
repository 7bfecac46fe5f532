package io.propolis.estimate.model;

import io.propolis.api.Estimate;
import io.propolis.api.plan.Nulls;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;

/** The rows of an input that pass some conjuncts. */
final class FilterStats extends NodeStats {
  private final NodeStats input;
  private final List<RexNode> conjuncts;
  private final List<ImmutableBitSet> columnsRead;

  FilterStats(NodeStats input, List<RexNode> conjuncts) {
    this.input = input;
    this.conjuncts = conjuncts;
    this.columnsRead =
        conjuncts.stream().map(RelOptUtil.InputFinder::bits).collect(Collectors.toList());
  }

  Estimate kept() {
    return kept(conjuncts);
  }

  private Estimate kept(List<RexNode> some) {
    Selectivity byStatistics = new Selectivity(input);
    Optional<SampledRows> sample = needsSample(some) ? input.sample() : Optional.empty();
    if (!sample.isPresent()) {
      return byStatistics.of(some);
    }
    List<RexNode> sampled = new ArrayList<>();
    List<RexNode> others = new ArrayList<>();
    for (RexNode conjunct : some) {
      boolean isSampled =
          isWorthSampling(conjunct)
              && sample.get().isNeededFor(conjunct, byStatistics)
              && sample.get().canEvaluate(conjunct);
      (isSampled ? sampled : others).add(conjunct);
    }
    ImmutableBitSet tested = RelOptUtil.InputFinder.bits(sampled, null);
    others.removeIf(it -> !isWorthSampling(it) && rejectsNull(sampled, tested, it));
    return sampled.isEmpty()
        ? byStatistics.of(others)
        : sample.get().kept(sampled, byStatistics.of(sampled)).times(byStatistics.of(others));
  }

  private static boolean needsSample(List<RexNode> some) {
    return some.stream().anyMatch(FilterStats::isWorthSampling);
  }

  /** NULLs are counted already. */
  private static boolean isWorthSampling(RexNode conjunct) {
    return !conjunct.isA(SqlKind.IS_NOT_NULL) && !conjunct.isA(SqlKind.LITERAL);
  }

  private static boolean rejectsNull(List<RexNode> some, ImmutableBitSet tested, RexNode notNull) {
    ImmutableBitSet columns = RelOptUtil.InputFinder.bits(notNull);
    return notNull.isA(SqlKind.IS_NOT_NULL)
        && tested.contains(columns)
        && some.stream().anyMatch(it -> Nulls.rejects(it, columns));
  }

  /** Few queries are written to return nothing. */
  @Override
  Estimate countRows() {
    return input.rows().with(kept(), (rows, kept) -> Math.max(Math.min(1, rows), rows * kept));
  }

  @Override
  Optional<SampledRows> findSample() {
    List<RexNode> sampled = new ArrayList<>(conjuncts);
    sampled.removeIf(it -> !isWorthSampling(it));
    return input.sample().map(it -> it.where(sampled));
  }

  @Override
  Optional<Estimate> distinctAtOrigin(ImmutableBitSet indexes) {
    return input.distinctAtOrigin(indexes);
  }

  @Override
  Column describe(int index) {
    Column column = input.column(index);
    List<RexNode> own = conjunctsOn(ImmutableBitSet.of(index));
    for (RexNode conjunct : own) {
      Optional<Interval> interval = Interval.of(conjunct);
      column = interval.isPresent() ? interval.get().narrow(column) : column;
    }
    if (own.stream().anyMatch(conjunct -> Nulls.rejects(conjunct, ImmutableBitSet.of(index)))) {
      column = column.withNulls(Estimate.real(0));
    }
    return column.withDistinct(() -> combine(ImmutableBitSet.of(index)));
  }

  /** Conjuncts on these columns alone remove whole values; the others thin each value's rows. */
  @Override
  Estimate combine(ImmutableBitSet indexes) {
    List<RexNode> own = conjunctsOn(indexes);
    own.removeIf(conjunct -> conjunct.isA(SqlKind.IS_NOT_NULL));
    Estimate ownKept = kept(own);
    Estimate rowsLeft = input.rows().times(ownKept);
    Estimate count =
        surviving(input.distinct(indexes).times(ownKept), rowsLeft, rows().per(rowsLeft));
    // Only a sample shows that the filter's columns go together with these.
    return needsSample(conjuncts)
        ? sample().filter(SampledRows::refines).flatMap(it -> it.distinct(indexes)).orElse(count)
        : count;
  }

  private List<RexNode> conjunctsOn(ImmutableBitSet indexes) {
    return IntStream.range(0, conjuncts.size())
        .filter(i -> indexes.contains(columnsRead.get(i)))
        .mapToObj(conjuncts::get)
        .collect(Collectors.toCollection(ArrayList::new));
  }
}
