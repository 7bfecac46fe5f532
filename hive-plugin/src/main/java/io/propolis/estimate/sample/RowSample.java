package io.propolis.estimate.sample;

import io.propolis.api.Estimate;
import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.Inlining;
import io.propolis.api.plan.NestedFields;
import io.propolis.estimate.model.Column;
import io.propolis.estimate.model.Effort;
import io.propolis.estimate.model.Sample;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.jspecify.annotations.Nullable;

/** Answers the estimator's questions from the columns of a table sample. */
final class RowSample implements Sample {
  private static final String PROCESSOR = "the evaluation of expressions";

  /** With fewer rows behind a filter, nothing can be said of their distinct values. */
  private static final int MIN_ROWS = 30;

  /** What counting a combination costs, in nodes of an expression. */
  private static final int COUNT_NODES = 5;

  /** What is kept of one count. */
  private static final class Counts implements ReadBudget.Weighed {
    final Estimate distinct;
    final Estimate mostCommon;

    Counts(DistinctCounts counts) {
      distinct = counts.distinct();
      mostCommon = counts.mostCommon();
    }

    @Override
    public long bytes() {
      return 0;
    }
  }

  private final FileSample tableSample;
  private final ReadBudget reading;
  private final RelNode scan;

  RowSample(FileSample tableSample, ReadBudget reading, RelNode scan) {
    this.tableSample = tableSample;
    this.reading = reading;
    this.scan = scan;
  }

  @Override
  public Effort effort() {
    return tableSample.effort();
  }

  @Override
  public boolean canEvaluate(RexNode expression) {
    List<RexNode> read = NestedFields.readBy(Collections.singletonList(expression));
    return read.stream().noneMatch(it -> Expressions.isNested(it.getType()))
        && BuiltIns.areAllOf(onPlainColumns(expression, read));
  }

  /** Restates an expression on a row of just the columns and fields that it reads. */
  private static RexNode onPlainColumns(RexNode expression, List<RexNode> read) {
    return NestedFields.replace(expression, it -> new RexInputRef(read.indexOf(it), it.getType()));
  }

  @Override
  public Optional<Column> field(RexNode field) {
    try {
      ColumnSample sample = columnSample(field);
      return Optional.of(sample.summary.toColumn(sample.type.getTypeName()));
    } catch (Unavailable e) {
      return Optional.empty();
    }
  }

  @Override
  public Optional<Estimate> fraction(List<RexNode> conjuncts) {
    try {
      double clustering =
          columnsOf(conjuncts).values().stream()
              .mapToDouble(ColumnSample::clustering)
              .max()
              .orElse(0);
      return Optional.of(
          new Fractions(tableSample.ranges().design, passing(conjuncts)).estimate(clustering));
    } catch (Unavailable e) {
      return Optional.empty();
    }
  }

  @Override
  public Optional<Estimate> distinct(List<RexNode> values, List<RexNode> conjuncts) {
    return counts(values, conjuncts, true).map(it -> it.distinct);
  }

  @Override
  public Optional<Estimate> mostCommon(List<RexNode> values) {
    return counts(values, Collections.emptyList(), false).map(it -> it.mostCommon);
  }

  private Optional<Counts> counts(
      List<RexNode> values, List<RexNode> conjuncts, boolean nullsInCombinations) {
    try {
      SamplingDesign design = tableSample.ranges().design;
      BitSet passing = passing(conjuncts);
      if (passing.cardinality() < MIN_ROWS && passing.cardinality() < design.kept.length) {
        return Optional.empty();
      }
      boolean everyRow =
          conjuncts.isEmpty() && values.stream().allMatch(NestedFields::isColumnOrField);
      List<IntUnaryOperator> hashes = new ArrayList<>();
      for (RexNode value : values) {
        hashes.add(hashesOf(value, everyRow, design));
      }
      boolean withNulls = nullsInCombinations && values.size() > 1;
      String key = reading.key(tableSample.key(), "counts", values, conjuncts, withNulls);
      if (!reading.hasAsked(key)) {
        reading.nodes.spend(COUNT_NODES);
      }
      return Optional.of(
          reading.get(
              Counts.class,
              key,
              PROCESSOR,
              () -> unused -> count(design, hashes, everyRow ? null : passing, withNulls)));
    } catch (Unavailable e) {
      return Optional.empty();
    }
  }

  /** Returns the hashes by the position among all rows, or among the kept ones. */
  private IntUnaryOperator hashesOf(RexNode value, boolean everyRow, SamplingDesign design)
      throws Unavailable {
    if (NestedFields.isColumnOrField(value)) {
      int[] all = columnSample(value).hashes;
      return everyRow ? row -> all[row] : row -> all[design.kept[row]];
    }
    int[] kept = evaluate(value, false).hashes;
    return row -> kept[row];
  }

  private static Counts count(
      SamplingDesign design,
      List<IntUnaryOperator> values,
      @Nullable BitSet kept,
      boolean withNulls) {
    int[] positions =
        kept == null ? IntStream.range(0, design.runs.length).toArray() : kept.stream().toArray();
    int[] hashes = new int[positions.length];
    int count = 0;
    for (int row : positions) {
      int combined = 0;
      boolean counts = true;
      for (IntUnaryOperator value : values) {
        int hash = value.applyAsInt(row);
        counts &= withNulls || hash != Values.NULL;
        combined = Values.combine(combined, hash);
      }
      positions[count] = kept == null ? row : design.kept[row];
      hashes[count] = combined;
      count += counts ? 1 : 0;
    }
    int drawn = kept == null ? design.runs.length : design.kept.length;
    return new Counts(new DistinctCounts(design, hashes, Arrays.copyOf(positions, count), drawn));
  }

  private BitSet passing(List<RexNode> conjuncts) throws Unavailable {
    BitSet passing = new BitSet();
    passing.set(0, tableSample.ranges().design.kept.length);
    for (RexNode conjunct : conjuncts) {
      passing.and(evaluate(conjunct, true).passing);
    }
    return passing;
  }

  /** Asks for the columns first, cached or not, since that is where rights are checked. */
  private Evaluation evaluate(RexNode expression, boolean asPredicate) throws Unavailable {
    Map<String, ColumnSample> columns = columnsOf(Collections.singletonList(expression));
    if (!columns.values().stream().allMatch(ColumnSample::hasValues)) {
      throw new Unavailable("its values are too long to keep");
    }
    String key = reading.key(tableSample.key(), asPredicate, expression);
    if (!reading.hasAsked(key)) {
      reading.nodes.spend((long) Inlining.size(expression));
    }
    int rows = tableSample.ranges().design.kept.length;
    List<RexNode> read = NestedFields.readBy(Collections.singletonList(expression));
    RelDataTypeFactory types = scan.getCluster().getTypeFactory();
    RelDataType row =
        types.createStructType(RexUtil.types(read), new ArrayList<>(columns.keySet()));
    return reading.get(
        Evaluation.class,
        key,
        PROCESSOR,
        () ->
            Evaluation.prepare(
                onPlainColumns(expression, read),
                asPredicate,
                row,
                types,
                columns,
                rows,
                reading.conf));
  }

  /** Names each by its position among the columns and fields that are read. */
  private Map<String, ColumnSample> columnsOf(List<RexNode> expressions) throws Unavailable {
    Map<String, ColumnSample> columns = new LinkedHashMap<>();
    for (RexNode value : NestedFields.readBy(expressions)) {
      columns.put("c" + columns.size(), columnSample(value));
    }
    return columns;
  }

  private ColumnSample columnSample(RexNode value) throws Unavailable {
    return tableSample.columnSample(FieldPath.of(value, scan.getRowType()));
  }
}
