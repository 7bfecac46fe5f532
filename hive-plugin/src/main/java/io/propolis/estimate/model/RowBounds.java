package io.propolis.estimate.model;

import static io.propolis.estimate.model.TableBounds.UNBOUNDED;

import io.propolis.api.Estimate;
import io.propolis.api.Plans;
import io.propolis.api.plan.Comparison;
import io.propolis.api.plan.JoinKeys;
import io.propolis.api.plan.Joins;
import io.propolis.api.plan.Subplans;
import io.propolis.api.plan.UniqueKeys;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.DoubleSupplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Exchange;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rel.core.Values;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Bounds the rows of an operator from those of its tables. A filter may keep every row, and a join
 * may meet the most common key in every row.
 *
 * <p>A second kind of bound trusts the sample: a filter keeps the top of its estimate's range, and
 * no key is more common than the sample shows. That tells how large an input is with bad luck.
 */
final class RowBounds {
  /** A column of an input, whose values an operator puts out up to so many times each. */
  static final class Origin {
    final RelNode input;
    final int column;
    final DoubleSupplier copies;

    Origin(RelNode input, int column, DoubleSupplier copies) {
      this.input = input;
      this.column = column;
      this.copies = copies;
    }
  }

  private final Estimator estimator;
  private final boolean trustsSample;
  private final Map<List<Object>, Double> known = new HashMap<>();

  RowBounds(Estimator estimator, boolean trustsSample) {
    this.estimator = estimator;
    this.trustsSample = trustsSample;
  }

  /** Works each answer out once, since operators may be shared. */
  double once(DoubleSupplier answer, Object... question) {
    Double bound = known.get(Arrays.asList(question));
    if (bound == null) {
      bound = answer.getAsDouble();
      known.put(Arrays.asList(question), bound);
    }
    return bound;
  }

  /** No rows times an unbounded number are no rows. */
  static double times(double a, double b) {
    return a == 0 || b == 0 ? 0 : a * b;
  }

  /** Returns whether an operator is a scan, or the filter that prunes one. */
  static boolean readsTable(RelNode rel) {
    return rel instanceof TableScan || Estimator.isFilteredScan(rel);
  }

  TableBounds table(RelNode rel) {
    return estimator.facts(rel).bounds();
  }

  static String nameOf(RelNode rel, int column) {
    return rel.getRowType().getFieldNames().get(column);
  }

  double rows(RelNode rel) {
    return once(() -> times(rowsBeforeFilter(rel), kept(rel)), "rows", rel);
  }

  private double kept(RelNode rel) {
    if (!trustsSample || !(rel instanceof Filter)) {
      return 1;
    }
    Estimate fraction =
        estimator
            .rows(rel)
            .per(readsTable(rel) ? estimator.scannedRows(rel) : estimator.rows(rel.getInput(0)));
    return fraction.isReal() ? Math.min(1, fraction.high()) : 1;
  }

  private double rowsBeforeFilter(RelNode rel) {
    if (readsTable(rel)) {
      return table(rel).rows();
    }
    if (rel instanceof Join) {
      return rowsOfJoin((Join) rel);
    }
    if (rel instanceof Aggregate) {
      return ((Aggregate) rel)
          .getGroupSets().stream().mapToDouble(keys -> groups(Plans.input(rel, 0), keys)).sum();
    }
    if (rel instanceof Sort && ((Sort) rel).fetch instanceof RexLiteral) {
      return Math.min(RexLiteral.intValue(((Sort) rel).fetch), rows(Plans.input(rel, 0)));
    }
    if (rel instanceof Project || passesRowsOn(rel)) {
      return Plans.inputs(rel).stream().mapToDouble(this::rows).sum();
    }
    return rel instanceof Values ? ((Values) rel).getTuples().size() : UNBOUNDED;
  }

  private static boolean passesRowsOn(RelNode rel) {
    return rel instanceof Filter
        || rel instanceof Sort
        || rel instanceof Exchange
        || rel instanceof Union;
  }

  /** Counts from each side in turn: its rows with their partners, and the other's without any. */
  private double rowsOfJoin(Join join) {
    if (!join.getJoinType().projectsRight()) {
      double matched =
          join.getJoinType() == JoinRelType.SEMI
              ? times(rows(Plans.input(join, 1)), partners(join, 1))
              : UNBOUNDED;
      return Math.min(rows(Plans.input(join, 0)), matched);
    }
    double least = UNBOUNDED;
    for (int side = 0; side < 2; side++) {
      double padded =
          Joins.preserves(join.getJoinType(), 1 - side) ? rows(Plans.input(join, 1 - side)) : 0;
      least = Math.min(least, times(rows(Plans.input(join, side)), copies(join, side)) + padded);
    }
    return least;
  }

  /** Bounds how often a join puts out one row of a side. */
  private double copies(Join join, int side) {
    return join.getJoinType().projectsRight()
        ? once(() -> Math.max(1, partners(join, side)), "copies", join, side)
        : 1;
  }

  private double partners(Join join, int side) {
    RelNode other = Plans.input(join, 1 - side);
    List<Integer> exact =
        new JoinKeys(join)
            .plain.stream()
                .filter(Comparison::isExact)
                .map(key -> key.column(1 - side))
                .collect(Collectors.toList());
    if (UniqueKeys.isUniqueWhereNotNull(other, ImmutableBitSet.of(exact))) {
      return 1;
    }
    return exact.stream().mapToDouble(key -> repeats(other, key)).reduce(rows(other), Math::min);
  }

  /** Bounds the rows that share one value other than NULL. */
  private double repeats(RelNode rel, int column) {
    return once(() -> Math.min(rows(rel), countRepeats(rel, column)), "repeats", rel, column);
  }

  private double countRepeats(RelNode rel, int column) {
    if (!readsTable(rel)) {
      return sum(rel, column, it -> times(it.copies.getAsDouble(), repeats(it.input, it.column)));
    }
    double proven = table(rel).repeats(nameOf(rel, column));
    if (!trustsSample || proven < UNBOUNDED) {
      return proven;
    }
    Estimate share = estimator.table(rel).mostCommon(ImmutableBitSet.of(column));
    return share.isReal() ? Math.max(1, times(share.high(), table(rel).rows())) : UNBOUNDED;
  }

  private double groups(RelNode input, ImmutableBitSet keys) {
    double combinations =
        keys.asList().stream()
            .mapToDouble(key -> 1 + values(input, key))
            .reduce(1, (a, b) -> a * b);
    return Math.min(combinations, Math.max(1, rows(input)));
  }

  /** Bounds the distinct values other than NULL. */
  private double values(RelNode rel, int column) {
    return once(() -> Math.min(rows(rel), countValues(rel, column)), "values", rel, column);
  }

  private double countValues(RelNode rel, int column) {
    if (!readsTable(rel)) {
      return sum(rel, column, it -> values(it.input, it.column));
    }
    RelDataType type = Subplans.typeOf(rel, column);
    return SqlTypeUtil.isIntType(type) || type.getSqlTypeName() == SqlTypeName.DATE
        ? 1 + table(rel).span(nameOf(rel, column))
        : UNBOUNDED;
  }

  /** Adds up a measure of the columns that a column's values come from. A computed one has none. */
  double sum(RelNode rel, int column, ToDoubleFunction<Origin> measure) {
    List<Origin> origins = originsOf(rel, column);
    return origins.isEmpty() ? UNBOUNDED : origins.stream().mapToDouble(measure).sum();
  }

  private List<Origin> originsOf(RelNode rel, int column) {
    List<Origin> origins = new ArrayList<>();
    if (passesRowsOn(rel)) {
      Plans.inputs(rel).forEach(input -> origins.add(new Origin(input, column, () -> 1)));
    } else if (rel instanceof Project) {
      UniqueKeys.source(Plans.expressions(rel).get(column))
          .ifPresent(it -> origins.add(new Origin(Plans.input(rel, 0), it, () -> 1)));
    } else if (rel instanceof Aggregate) {
      int sets = ((Aggregate) rel).getGroupSets().size();
      keyOrExtreme((Aggregate) rel, column)
          .ifPresent(it -> origins.add(new Origin(Plans.input(rel, 0), it, () -> sets)));
    } else if (rel instanceof Join) {
      int width = Subplans.width(rel.getInput(0));
      int side = column < width ? 0 : 1;
      origins.add(
          new Origin(
              Plans.input(rel, side), column - side * width, () -> copies((Join) rel, side)));
    }
    return origins;
  }

  private static OptionalInt keyOrExtreme(Aggregate aggregate, int column) {
    if (column < aggregate.getGroupCount()) {
      return OptionalInt.of(aggregate.getGroupSet().nth(column));
    }
    AggregateCall call = aggregate.getAggCallList().get(column - aggregate.getGroupCount());
    SqlKind kind = call.getAggregation().getKind();
    return kind == SqlKind.MIN || kind == SqlKind.MAX
        ? OptionalInt.of(call.getArgList().get(0))
        : OptionalInt.empty();
  }
}
