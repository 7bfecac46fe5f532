package io.propolis.engine.stats;

import io.propolis.api.Estimate;
import io.propolis.api.Portable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.plan.Strong;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;

/** The rows of an input that pass some conjuncts. */
final class FilterProfile extends Profile {
  private final Profile input;
  private final List<RexNode> conjuncts;
  private final List<ImmutableBitSet> columnsRead;

  FilterProfile(Profile input, RexNode condition, RexBuilder rexBuilder) {
    this.input = input;
    this.conjuncts = RelOptUtil.conjunctions(Portable.expandSearch(rexBuilder, condition));
    this.columnsRead =
        conjuncts.stream().map(RelOptUtil.InputFinder::bits).collect(Collectors.toList());
  }

  Estimate kept() {
    return new Selectivity(input).of(conjuncts);
  }

  @Override
  Estimate countRows() {
    return input.rows().times(kept());
  }

  @Override
  Column describe(int index) {
    Column column = input.column(index);
    List<RexNode> own = conjunctsOn(ImmutableBitSet.of(index));
    for (RexNode conjunct : own) {
      Optional<Interval> interval = Interval.of(conjunct);
      column = interval.isPresent() ? interval.get().narrow(column) : column;
    }
    if (own.stream().anyMatch(conjunct -> Strong.isNotTrue(conjunct, ImmutableBitSet.of(index)))) {
      column = column.withNulls(Estimate.real(0));
    }
    return column.withDistinct(combine(ImmutableBitSet.of(index)));
  }

  /** Conjuncts on these columns alone remove whole values; the others thin each value's rows. */
  @Override
  Estimate combine(ImmutableBitSet indexes) {
    List<RexNode> own = conjunctsOn(indexes);
    own.removeIf(conjunct -> conjunct.isA(SqlKind.IS_NOT_NULL));
    Estimate ownKept = new Selectivity(input).of(own);
    Estimate rowsLeft = input.rows().times(ownKept);
    return surviving(input.distinct(indexes).times(ownKept), rowsLeft, rows().per(rowsLeft));
  }

  private List<RexNode> conjunctsOn(ImmutableBitSet indexes) {
    return IntStream.range(0, conjuncts.size())
        .filter(i -> indexes.contains(columnsRead.get(i)))
        .mapToObj(conjuncts::get)
        .collect(Collectors.toCollection(ArrayList::new));
  }
}
