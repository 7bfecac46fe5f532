package io.propolis.api;

import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.OwnOperator;
import io.propolis.api.plan.PlanSettings;
import io.propolis.api.plan.Subplans;
import io.propolis.api.spi.StepCounter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.TableFunctionScan;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexVisitor;
import org.apache.calcite.rex.RexVisitorImpl;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.hadoop.hive.ql.session.SessionState;

/**
 * Estimates what running a plan costs, so that a rule can compare two. Hive's own cost model prices
 * scans and aggregates at zero.
 *
 * <pre>{@code
 * protected Verdict pays(Join join, Statistics statistics) {
 *   return new Costs(statistics).saves(join, build(join));
 * }
 * }</pre>
 *
 * <p>Costs are rough nanoseconds of one core. An input that is used twice is paid for twice, since
 * Hive cannot be relied on to share it. The reducers of a join all count as long as the slowest.
 */
public final class Costs {
  /** A rewrite must promise this much, since prices err. */
  private static final double MAX_FRACTION = 0.85;

  /** At the ends of the estimates' range it may come to this. */
  private static final double MAX_FRACTION_AT_WORST = 1.05;

  /** What even the cheapest filter costs a row, with the batches that it leaves half empty. */
  private static final double FILTER = 12;

  /** The columns of a scan that are taken to be read, until Hive has pruned them. */
  private static final int USUAL_COLUMNS = 2;

  private static final String TOO_LITTLE = "it would not save enough work";

  private final Statistics statistics;
  private final double vertex;
  private final JoinCosts joins;
  private final AggregateCosts aggregates;
  private final IdentityHashMap<RelNode, Estimate> totals = new IdentityHashMap<>();

  /** Starts pricing. An instance remembers its answers, so keep it for one decision. */
  public Costs(Statistics statistics) {
    this(statistics, UnitCosts.VERTEX);
  }

  private Costs(Statistics statistics, double vertex) {
    this.statistics = statistics;
    this.vertex = vertex;
    joins = new JoinCosts(statistics, vertex);
    aggregates = new AggregateCosts(statistics, vertex);
  }

  /**
   * Starts pricing rewrites that only move an operator. Those add no vertex, so only the work on
   * rows is priced, and they can pay at any size.
   */
  public static Costs ofMoves(Statistics statistics) {
    return new Costs(statistics, 0);
  }

  /**
   * Returns the session's {@code hive.map.aggr}.
   *
   * @deprecated A statement can have another value, which {@code PlanSettings} has.
   */
  @Deprecated
  @SuppressWarnings("InlineMeSuggester") // Callers should take the statement's value instead.
  public static boolean aggregatesMapSide() {
    return SessionState.getSessionConf().getBoolean("hive.map.aggr", true);
  }

  /**
   * Tests that replacing a subtree is clearly cheaper, and loses nowhere in the estimates' range.
   */
  public Verdict saves(RelNode before, RelNode after) {
    return saves(before, after, TOO_LITTLE);
  }

  /** Tests the same, with the rule's own reason for a saving that is too small. */
  public Verdict saves(RelNode before, RelNode after, String otherwise) {
    Estimate rows =
        Plans.nodes(before).stream()
            .map(rel -> rel instanceof TableScan ? Estimate.real(0) : statistics.rows(rel))
            .reduce(Estimate.real(0), Estimate::max);
    return rows.known()
        .and(
            () -> rows.value() >= rowsWorth(vertex / UnitCosts.VERTEX / 2),
            "there are too few rows to save")
        .and(() -> saves(of(before), of(after), otherwise));
  }

  /** Tests the same of the costs without and with a rewrite. */
  public static Verdict saves(Estimate before, Estimate after) {
    return saves(before, after, TOO_LITTLE);
  }

  /** Tests the same of two costs, with the rule's own reason for a saving that is too small. */
  public static Verdict saves(Estimate before, Estimate after, String otherwise) {
    Estimate fraction = after.per(before);
    return fraction
        .known()
        .and(() -> fraction.value() <= MAX_FRACTION, otherwise)
        .and(
            () -> fraction.high() <= MAX_FRACTION_AT_WORST,
            "the estimates are too rough to rule out a loss");
  }

  /**
   * Tests that one more filter over an operator costs less than even the cheapest operator above
   * would have spent on the rows that it drops. Takes the reason to give if it keeps too many.
   */
  public Verdict filters(RelNode rel, RexNode condition, String otherwise) {
    double price = FILTER + UnitCosts.ofCostlyParts(condition);
    return Verdict.require(
            price < UnitCosts.Joining.HIVE.probe, "the condition costs too much to compute again")
        .and(
            () ->
                statistics
                    .selectivity(rel, condition)
                    .atMost(1 - price / UnitCosts.Joining.HIVE.probe, otherwise));
  }

  /**
   * Returns how many rows cost as much to shuffle and group as some vertices cost to start. With
   * fewer, a rewrite that adds those vertices cannot be expected to pay.
   */
  public static double rowsWorth(double vertices) {
    return vertices * UnitCosts.VERTEX / (UnitCosts.Shuffle.HIVE.row + UnitCosts.GROUP);
  }

  /** Returns the cost of evaluating an expression for one row. */
  public static double of(RexNode expression) {
    return UnitCosts.of(expression);
  }

  /**
   * Returns whether an expression calls a costly function, such as a regular expression or a
   * product of decimals. The others cost about what carrying a column does.
   */
  public static boolean isCostly(RexNode expression) {
    return UnitCosts.ofCostlyParts(expression) > 0;
  }

  /** Returns the cost of an operator and all below it. */
  public Estimate of(RelNode plan) {
    RelNode rel = Plans.unwrap(plan);
    Estimate total = totals.get(rel);
    if (total == null) {
      StepCounter.take();
      total = total(rel);
      totals.put(rel, total);
    }
    return total;
  }

  /** Returns the cost of a plan, plus the least that an aggregate above pays to hash its rows. */
  public Estimate ofGrouped(RelNode plan) {
    return of(plan).plus(statistics.rows(plan).map(n -> n * AggregateCosts.leastHashing(plan)));
  }

  /** Returns the cost of two inputs, and of looking the larger one up in the smaller by a key. */
  public Estimate ofKeyedJoin(RelNode left, RelNode right) {
    Estimate a = statistics.rows(left);
    Estimate b = statistics.rows(right);
    return of(left).plus(of(right)).plus(JoinCosts.mapJoin(left, a.min(b), a.max(b)));
  }

  /**
   * Returns the cost of one join with a key, without that of its inputs. The inputs have only the
   * columns that are needed, and {@code result} is any plan with the join's rows and columns.
   */
  public Estimate ofJoining(JoinRelType type, RelNode left, RelNode right, RelNode result) {
    JoinCosts.Method method = joins.methodOf(type, left, right);
    return method.cost().plus(method.output(statistics.rows(result)));
  }

  /**
   * Returns whether such a join shuffles, which it does unless an input is sure to be broadcast.
   */
  public boolean isShuffled(JoinRelType type, RelNode left, RelNode right) {
    return joins.methodOf(type, left, right).shuffles;
  }

  /**
   * Returns what a join with a key spends to shuffle, broadcast or look up the rows of one side, 0
   * for left and 1 for right.
   */
  public Estimate ofInput(Join join, int side) {
    JoinCosts.Method method = joins.methodOf(join);
    return side == 0 ? method.left : method.right;
  }

  /** Estimates the largest share of a join's shuffled rows that have one key, or NULL. */
  public Estimate hottestKey(Join join) {
    return joins.hottestKey(join);
  }

  /** The same for the partitions of an operator's windows that have so many columns as keys. */
  public Optional<Estimate> largestPartition(RelNode rel, int keys) {
    List<Estimate> shares = new ArrayList<>();
    RexVisitor<Void> windows =
        new RexVisitorImpl<Void>(true) {
          @Override
          public Void visitOver(RexOver over) {
            ImmutableBitSet columns = Expressions.columns(over.getWindow().partitionKeys);
            if (columns.cardinality() == keys) {
              RelNode input = Plans.input(rel, 0);
              shares.add(statistics.mostCommonFraction(input, columns));
              if (keys == 1) {
                shares.add(statistics.nullFraction(input, columns.nth(0)));
              }
            }
            return null;
          }
        };
    if (Subplans.isWindow(rel)) {
      Plans.expressions(rel).forEach(expression -> expression.accept(windows));
    }
    return shares.stream().filter(Estimate::isReal).reduce(Estimate::max);
  }

  /**
   * Returns the cost of building a Bloom filter of some keys, and of testing each row of a scan.
   * Takes the scan, or the filter on it.
   */
  public Estimate ofBloomFilter(RelNode keys, RelNode scan) {
    return statistics
        .rows(keys)
        .with(
            statistics.scannedRows(scan),
            (built, tested) ->
                2 * vertex + built * UnitCosts.Joining.HIVE.probe + tested * UnitCosts.BLOOM);
  }

  /** Returns what some rows cost more in an operator that Hive cannot vectorize. */
  public static Estimate ofRowMode(Estimate rows) {
    return rows.map(n -> n * UnitCosts.ROW_MODE);
  }

  private Estimate total(RelNode rel) {
    if (isScan(rel)) {
      return scan(rel, USUAL_COLUMNS + Expressions.columns(Plans.expressions(rel)).cardinality());
    }
    if (rel instanceof Project && isScan(Plans.input(rel, 0))) {
      RelNode input = Plans.input(rel, 0);
      ImmutableBitSet read =
          Expressions.columns(Plans.expressions(rel))
              .union(Expressions.columns(Plans.expressions(input)));
      return scan(input, read.cardinality()).plus(own(rel));
    }
    List<RelNode> unordered =
        rel instanceof Join ? JoinCosts.unorderedInputs((Join) rel) : Collections.emptyList();
    return unordered.isEmpty()
        ? rel.getInputs().stream().map(this::of).reduce(own(rel), Estimate::plus)
        : unordered.stream()
            .map(this::of)
            .reduce(joins.ofUnordered((Join) rel, unordered), Estimate::plus);
  }

  /** A filter on a scan goes with it, since it may prune partitions. */
  private static boolean isScan(RelNode rel) {
    return (rel instanceof Filter ? Plans.input(rel, 0) : rel) instanceof TableScan;
  }

  private Estimate scan(RelNode rel, int columns) {
    double each = UnitCosts.SCAN + columns * UnitCosts.SCANNED_COLUMN + computing(rel);
    return statistics.scannedRows(rel).map(rows -> vertex + rows * each);
  }

  private static double computing(RelNode rel) {
    return Plans.expressions(rel).stream().mapToDouble(UnitCosts::of).sum();
  }

  private Estimate own(RelNode rel) {
    if (rel instanceof Join) {
      return joins.of((Join) rel);
    }
    if (rel instanceof Aggregate) {
      return aggregates.of((Aggregate) rel);
    }
    if (rel instanceof SetOp && !(rel instanceof Union)) {
      // Hive groups each input, and then all their groups together.
      ImmutableBitSet all = ImmutableBitSet.range(Subplans.width(rel));
      return rel.getInputs().stream()
          .map(
              input ->
                  aggregates
                      .ofDistinct(input, all)
                      .plus(
                          UnitCosts.Shuffle.HIVE.of(statistics.distinct(input, all), all.length())))
          .reduce(Estimate.real(vertex), Estimate::plus);
    }
    if (rel instanceof TableFunctionScan && !rel.getInputs().isEmpty()) {
      return ofRowMode(statistics.rows(rel.getInput(0)));
    }
    return rel instanceof Project || rel instanceof Filter ? rowWise(rel) : Estimate.real(0);
  }

  private Estimate rowWise(RelNode rel) {
    Estimate rows = statistics.rows(rel.getInput(0));
    double each = computing(rel);
    if (!Subplans.isWindow(rel)) {
      return rows.map(n -> n * each);
    }
    boolean isOwn = PlanSettings.of(rel).runs(OwnOperator.WINDOW);
    UnitCosts.Shuffle shuffle = isOwn ? UnitCosts.Shuffle.OWN : UnitCosts.Shuffle.HIVE;
    return rows.map(n -> vertex + n * (each + (isOwn ? UnitCosts.OWN_WINDOW : UnitCosts.WINDOW)))
        .plus(shuffle.of(rows, shuffledColumns(rel)));
  }

  private static int shuffledColumns(RelNode window) {
    return Math.max(
        Subplans.width(window), Expressions.columns(Plans.expressions(window)).cardinality());
  }
}
