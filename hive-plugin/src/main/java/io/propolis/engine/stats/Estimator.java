package io.propolis.engine.stats;

import io.propolis.api.Estimate;
import io.propolis.api.Plans;
import io.propolis.api.Portable;
import io.propolis.api.Statistics;
import io.propolis.api.Verdict;
import java.util.IdentityHashMap;
import java.util.List;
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
  /** What a map join's hash table spends on a row beside its values. */
  private static final double BYTES_PER_HASHED_ROW = 32;

  private final StatisticsSource source;
  private final IdentityHashMap<RelNode, Profile> profiles = new IdentityHashMap<>();
  private final IdentityHashMap<RelNode, Estimate> scanned = new IdentityHashMap<>();

  /**
   * Serves the passes of one place. Rewrites preserve rows, so what is worked out for an operator
   * stays true.
   */
  public Estimator(StatisticsSource source) {
    this.source = source;
  }

  @Override
  public Estimate rows(RelNode rel) {
    return profile(rel).rows();
  }

  @Override
  public Estimate distinct(RelNode rel, ImmutableBitSet columns) {
    return profile(rel).distinct(columns);
  }

  @Override
  public Estimate mostCommonFraction(RelNode rel, ImmutableBitSet columns) {
    return profile(rel).mostCommon(columns);
  }

  @Override
  public Estimate nullFraction(RelNode rel, int column) {
    return profile(rel).column(column).nulls;
  }

  @Override
  public Estimate min(RelNode rel, int column) {
    return profile(rel).column(column).min;
  }

  @Override
  public Estimate max(RelNode rel, int column) {
    return profile(rel).column(column).max;
  }

  @Override
  public Estimate selectivity(RelNode rel, RexNode predicate) {
    return new FilterProfile(profile(rel), conjuncts(rel, predicate)).kept();
  }

  @Override
  public Estimate matchFraction(
      RelNode left, List<Integer> leftKeys, RelNode right, List<Integer> rightKeys) {
    return new JoinProfile.Side(profile(left), leftKeys)
        .matching(new JoinProfile.Side(profile(right), rightKeys));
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
    Profile profile = profile(rel);
    double width =
        BYTES_PER_HASHED_ROW
            + columns.asList().stream().mapToDouble(i -> profile.column(i).width).sum();
    return profile
        .rows()
        .map(rows -> Math.max(1, rows) * width)
        .atMost((double) source.broadcastBytes(), "the other side is too large to broadcast");
  }

  private Profile profile(RelNode vertex) {
    RelNode rel = Plans.unwrap(vertex);
    Profile profile = profiles.get(rel);
    if (profile == null) {
      profile = create(rel);
      profiles.put(rel, profile);
    }
    return profile;
  }

  private Profile create(RelNode rel) {
    if (rel instanceof TableScan) {
      return table(rel);
    }
    if (rel instanceof Filter) {
      List<RexNode> conjuncts = conjuncts(rel, ((Filter) rel).getCondition());
      if (!isFilteredScan(rel)) {
        return new FilterProfile(profile(rel.getInput(0)), conjuncts);
      }
      TableProfile table = table(rel);
      return new FilterProfile(table, table.unsettled(conjuncts));
    }
    List<Profile> inputs = rel.getInputs().stream().map(this::profile).collect(Collectors.toList());
    if (rel instanceof Project) {
      return new ProjectProfile(inputs.get(0), ((Project) rel).getProjects());
    }
    if (rel instanceof Join) {
      return new JoinProfile((Join) rel, inputs.get(0), inputs.get(1));
    }
    if (rel instanceof Aggregate) {
      return new AggregateProfile((Aggregate) rel, inputs.get(0));
    }
    if (rel instanceof Union) {
      return new UnionProfile(rel, inputs);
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

  private static boolean isFilteredScan(RelNode rel) {
    return rel instanceof Filter && Plans.input(rel, 0) instanceof TableScan;
  }

  /** Describes what a scan reads, given the scan or the filter that prunes its partitions. */
  private TableProfile table(RelNode rel) {
    StatisticsSource.TableFacts facts =
        rel instanceof Filter
            ? source.table((TableScan) Plans.input(rel, 0), ((Filter) rel).getCondition())
            : source.table((TableScan) rel, rel.getCluster().getRexBuilder().makeLiteral(true));
    return new TableProfile(facts, rel.getRowType());
  }

  private static Profile fixed(Supplier<Estimate> rows, IntFunction<Column> columns) {
    return new Profile() {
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
