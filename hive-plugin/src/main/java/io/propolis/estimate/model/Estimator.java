package io.propolis.estimate.model;

import io.propolis.api.Estimate;
import io.propolis.api.Plans;
import io.propolis.api.Portable;
import io.propolis.api.Statistics;
import io.propolis.api.Verdict;
import io.propolis.api.plan.OwnOperator;
import io.propolis.api.plan.PlanSettings;
import io.propolis.api.plan.Subplans;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Exchange;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rel.core.Values;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Derives estimates from table statistics. Hive's own metadata is not used: asking it changes how
 * Hive handles later errors, and it does not say when it is guessing.
 */
public final class Estimator implements Statistics {
  /** Every piece of bad luck at once may take a broadcast this far over the threshold. */
  private static final double NEAR = 2;

  /** What our own map join spends on a row beside its values. */
  private static final double BYTES_PER_FLAT_ROW = 16;

  /** Each width may cost a sample of its column, so those of a wider row go by their types. */
  private static final int MAX_MEASURED_COLUMNS = 100;

  private final StatisticsSource source;
  private final IdentityHashMap<RelNode, NodeStats> statsByNode = new IdentityHashMap<>();
  private final IdentityHashMap<RelNode, Estimate> scanned = new IdentityHashMap<>();
  private final ByteBounds proven = new ByteBounds(new RowBounds(this, false));
  private final ByteBounds unlucky = new ByteBounds(new RowBounds(this, true));

  /**
   * Serves the passes of one place. Rewrites preserve rows, so what is worked out for an operator
   * stays true.
   */
  public Estimator(StatisticsSource source) {
    this.source = source;
  }

  @Override
  public Estimate rows(RelNode rel) {
    return stats(rel).rows();
  }

  @Override
  public Estimate distinct(RelNode rel, ImmutableBitSet columns) {
    return stats(rel).distinct(columns);
  }

  @Override
  public Estimate mostCommonFraction(RelNode rel, ImmutableBitSet columns) {
    return stats(rel).mostCommon(columns);
  }

  @Override
  public Estimate nullFraction(RelNode rel, int column) {
    return stats(rel).column(column).nulls;
  }

  @Override
  public Estimate min(RelNode rel, int column) {
    return stats(rel).column(column).min;
  }

  @Override
  public Estimate max(RelNode rel, int column) {
    return stats(rel).column(column).max;
  }

  @Override
  public Estimate selectivity(RelNode rel, RexNode predicate) {
    return new FilterStats(stats(rel), conjuncts(rel, predicate)).kept();
  }

  @Override
  public Estimate matchFraction(
      RelNode left, List<Integer> leftKeys, RelNode right, List<Integer> rightKeys) {
    return new JoinStats.Side(stats(left), leftKeys)
        .matching(new JoinStats.Side(stats(right), rightKeys));
  }

  @Override
  public Estimate scannedRows(RelNode vertex) {
    RelNode rel = Plans.unwrap(vertex);
    Estimate rows = scanned.get(rel);
    if (rows == null) {
      rows =
          rel instanceof TableScan || isFilteredScan(rel)
              ? table(rel).rows()
              : rel.getInputs().stream()
                  .map(this::scannedRows)
                  .reduce(Estimate.real(0), Estimate::plus);
      scanned.put(rel, rows);
    }
    return rows;
  }

  @Override
  public Verdict broadcasts(RelNode rel, ImmutableBitSet columns) {
    return hashedBytes(rel, columns)
        .atMost((double) source.broadcastBytes(), "the other side is too large to broadcast");
  }

  /** Estimates a map join's table of these columns of an operator. */
  public Estimate hashedBytes(RelNode rel, ImmutableBitSet columns) {
    NodeStats stats = stats(rel);
    boolean isWide = columns.cardinality() > MAX_MEASURED_COLUMNS;
    double width =
        PlanSettings.of(rel).runs(OwnOperator.MAP_JOIN)
            ? BYTES_PER_FLAT_ROW
            : ByteBounds.BYTES_PER_HASHED_ROW;
    for (int column : columns) {
      width +=
          isWide ? Column.usualWidth(Subplans.typeOf(rel, column)) : stats.column(column).width;
    }
    double bytesPerRow = width;
    return stats.rows().map(rows -> Math.max(1, rows) * bytesPerRow);
  }

  /** Bounds the hash table of an operator's rows, if that is sure to be within a limit. */
  public OptionalDouble hashedBytesWithin(RelNode rel, double limit) {
    return proven.within(Plans.unwrap(rel), limit);
  }

  /**
   * Bounds a broadcast of an operator's rows, if that is safe. Either it cannot pass the session's
   * threshold, or it cannot pass the room in a task and is near the threshold even with bad luck.
   */
  public OptionalDouble broadcastBytesWithin(RelNode vertex, double room) {
    RelNode rel = Plans.unwrap(vertex);
    double threshold = (double) source.broadcastBytes();
    OptionalDouble bytes = proven.within(rel, threshold);
    if (!bytes.isPresent()) {
      bytes = proven.within(rel, room);
      if (bytes.isPresent() && !unlucky.within(rel, NEAR * threshold).isPresent()) {
        return OptionalDouble.empty();
      }
    }
    return bytes;
  }

  private NodeStats stats(RelNode vertex) {
    RelNode rel = Plans.unwrap(vertex);
    NodeStats stats = statsByNode.get(rel);
    if (stats == null) {
      stats = create(rel);
      statsByNode.put(rel, stats);
    }
    return stats;
  }

  private NodeStats create(RelNode rel) {
    if (rel instanceof TableScan) {
      return table(rel);
    }
    if (rel instanceof Filter) {
      List<RexNode> conjuncts = conjuncts(rel, ((Filter) rel).getCondition());
      if (!isFilteredScan(rel)) {
        return new FilterStats(stats(rel.getInput(0)), conjuncts);
      }
      TableStats table = table(rel);
      return new FilterStats(table, table.unsettled(conjuncts));
    }
    List<NodeStats> inputs = rel.getInputs().stream().map(this::stats).collect(Collectors.toList());
    if (rel instanceof Project) {
      return new ProjectStats(inputs.get(0), ((Project) rel).getProjects());
    }
    if (rel instanceof Join) {
      return new JoinStats((Join) rel, inputs.get(0), inputs.get(1));
    }
    if (rel instanceof Aggregate) {
      return new AggregateStats((Aggregate) rel, inputs.get(0));
    }
    if (rel instanceof Union) {
      return new UnionStats(rel, inputs);
    }
    if (rel instanceof Sort && ((Sort) rel).fetch instanceof RexLiteral) {
      Estimate limit = Estimate.real(RexLiteral.intValue(((Sort) rel).fetch));
      return fixed(() -> inputs.get(0).rows().min(limit), inputs.get(0)::column);
    }
    if (rel instanceof Sort || rel instanceof Exchange || rel instanceof SetOp) {
      // INTERSECT and EXCEPT give at most their first input.
      return inputs.get(0);
    }
    return fixed(
        () ->
            rel instanceof Values
                ? Estimate.real(((Values) rel).getTuples().size())
                : Estimate.guess(1),
        index -> Column.unknown());
  }

  private static List<RexNode> conjuncts(RelNode rel, RexNode condition) {
    return RelOptUtil.conjunctions(
        Portable.expandSearch(rel.getCluster().getRexBuilder(), condition));
  }

  static boolean isFilteredScan(RelNode rel) {
    return rel instanceof Filter && Plans.input(rel, 0) instanceof TableScan;
  }

  /** Describes what a scan reads, given the scan or the filter that prunes its partitions. */
  TableStats table(RelNode rel) {
    return new TableStats(facts(rel), rel.getRowType());
  }

  StatisticsSource.TableFacts facts(RelNode rel) {
    return rel instanceof Filter
        ? source.table((TableScan) Plans.input(rel, 0), ((Filter) rel).getCondition())
        : source.table((TableScan) rel, rel.getCluster().getRexBuilder().makeLiteral(true));
  }

  private static NodeStats fixed(Supplier<Estimate> rows, IntFunction<Column> columns) {
    return new NodeStats() {
      @Override
      Estimate countRows() {
        return rows.get();
      }

      @Override
      Column describe(int index) {
        return columns.apply(index);
      }
    };
  }
}
