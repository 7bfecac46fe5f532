package io.propolis.estimate.model;

import io.propolis.api.Estimate;
import io.propolis.api.plan.FunctionProperty;
import io.propolis.api.plan.NestedFields;
import io.propolis.api.plan.Nulls;
import io.propolis.api.spi.StepCounter;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.ImmutableBitSet;

/** Expressions over an input. One has at most as many values as its arguments have combinations. */
final class ProjectStats extends NodeStats {
  private final NodeStats input;
  private final List<RexNode> expressions;

  ProjectStats(NodeStats input, List<RexNode> expressions) {
    this.input = input;
    this.expressions = expressions;
  }

  @Override
  Estimate countRows() {
    return input.rows();
  }

  @Override
  Column describe(int index) {
    Column column = describe(expressions.get(index));
    return column.withDistinct(() -> bounded(column.distinct(), ImmutableBitSet.of(index)));
  }

  @Override
  Optional<SampledRows> findSample() {
    return input.sample().map(it -> it.select(expressions));
  }

  @Override
  Optional<Estimate> distinctAtOrigin(ImmutableBitSet indexes) {
    List<RexNode> chosen = chosen(indexes);
    return chosen.stream().allMatch(it -> Interval.reference(it).isPresent())
        ? input.distinctAtOrigin(RelOptUtil.InputFinder.bits(chosen, null))
        : Optional.empty();
  }

  private List<RexNode> chosen(ImmutableBitSet indexes) {
    return indexes.asList().stream().map(expressions::get).collect(Collectors.toList());
  }

  /** A function may merge many values, as the day of a timestamp does. Only a sample shows that. */
  private Estimate bounded(Estimate distinct, ImmutableBitSet indexes) {
    if (!distinct.isReal() && readField(indexes)) {
      return sample()
          .flatMap(it -> it.distinctInTable(indexes).map(all -> it.distinct(indexes).orElse(all)))
          .map(rows()::min)
          .orElse(distinct);
    }
    boolean computed =
        indexes.asList().stream()
            .map(expressions::get)
            .anyMatch(it -> it instanceof RexCall && !Interval.reference(it).isPresent());
    return computed
        ? sample().flatMap(it -> it.distinctInTable(indexes)).map(distinct::min).orElse(distinct)
        : distinct;
  }

  /** No statistics are gathered for nested columns. */
  private boolean readField(ImmutableBitSet indexes) {
    return NestedFields.readBy(chosen(indexes)).stream().anyMatch(NestedFields::isField);
  }

  private Column describe(RexNode expression) {
    Optional<Column> field =
        NestedFields.isField(expression)
            ? input.sample().flatMap(it -> it.field(expression))
            : Optional.empty();
    if (field.isPresent()) {
      // The distinct values are then counted behind the filters.
      return field.get().withDistinct(() -> Estimate.guess(1));
    }
    Optional<RexInputRef> reference = Interval.reference(expression);
    if (reference.isPresent()) {
      Column column = input.column(reference.get().getIndex());
      return hasSameUnits(reference.get(), expression) ? column : column.withoutRange();
    }
    if (expression instanceof RexOver) {
      return window((RexOver) expression);
    }
    ImmutableBitSet arguments = RelOptUtil.InputFinder.bits(expression);
    Estimate nulls = Estimate.real(RexUtil.isNullLiteral(expression, true) ? 1 : 0);
    for (int argument : Nulls.columnsNeededBy(Collections.singletonList(expression))) {
      nulls = nulls.with(input.column(argument).nulls, Math::max);
    }
    Supplier<Estimate> distinct = () -> isRowWise(expression) ? rows() : input.distinct(arguments);
    return withRange(Column.computed(distinct, nulls, expression.getType()), expression);
  }

  private static boolean hasSameUnits(RexNode column, RexNode cast) {
    return column.getType().getSqlTypeName() == cast.getType().getSqlTypeName()
        || (SqlTypeUtil.isNumeric(column.getType()) && SqlTypeUtil.isNumeric(cast.getType()));
  }

  private Column withRange(Column column, RexNode expression) {
    StepCounter.take();
    Optional<Estimate> constant =
        Interval.valueOf(expression, expression.getType()).map(Estimate::real);
    if (constant.isPresent()) {
      return column.withRange(constant.get(), constant.get());
    }
    boolean plus = expression.isA(SqlKind.PLUS);
    if ((plus || expression.isA(SqlKind.MINUS)) && SqlTypeUtil.isNumeric(expression.getType())) {
      Column a = ranged(((RexCall) expression).getOperands().get(0));
      Column b = ranged(((RexCall) expression).getOperands().get(1));
      return plus
          ? column.withRange(a.min.plus(b.min), a.max.plus(b.max))
          : column.withRange(
              a.min.with(b.max, (x, y) -> x - y), a.max.with(b.min, (x, y) -> x - y));
    }
    return column;
  }

  /** Describes a term of a sum by its range alone, which takes one visit to each of its parts. */
  private Column ranged(RexNode term) {
    return term instanceof RexOver || Interval.reference(term).isPresent()
        ? describe(term)
        : withRange(Column.unknown(), term);
  }

  private Column window(RexOver over) {
    if (!FunctionProperty.RANKING.holdsFor(over)) {
      return Column.computed(this::rows, Estimate.real(0), over.getType());
    }
    Estimate perPartition =
        rows()
            .per(input.distinct(RelOptUtil.InputFinder.bits(over.getWindow().partitionKeys, null)));
    return Column.computed(() -> perPartition, Estimate.real(0), over.getType())
        .withRange(Estimate.real(1), perPartition);
  }

  @Override
  Estimate combine(ImmutableBitSet indexes) {
    List<RexNode> chosen = chosen(indexes);
    return chosen.stream().anyMatch(ProjectStats::isRowWise)
        ? super.combine(indexes)
        : bounded(input.distinct(RelOptUtil.InputFinder.bits(chosen, null)), indexes);
  }

  /** Returns whether an expression may differ between rows that agree on its arguments. */
  private static boolean isRowWise(RexNode expression) {
    return RexOver.containsOver(expression) || !RexUtil.isDeterministic(expression);
  }
}
