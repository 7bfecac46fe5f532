package io.propolis.rules.graph;

import io.propolis.api.Costs;
import io.propolis.api.Estimate;
import io.propolis.api.Plans;
import io.propolis.api.Statistics;
import io.propolis.api.plan.JoinKeys;
import io.propolis.api.plan.Joins;
import io.propolis.api.plan.Subplans;
import io.propolis.hive.joins.PlannedJoins;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Union;
import org.apache.hadoop.hive.ql.optimizer.calcite.reloperators.HiveTableScan;

/**
 * Prices filtering one scan by the keys of a join's other input: what the operators between that
 * scan and the join spend on rows that find no partner, against the filter.
 */
final class KeyTransfer {
  /**
   * Scans of one table that Hive would have shared may now run apart, so it must pay twice over.
   */
  private static final double MIN_GAIN = 2;

  /** If the filter may drop nothing, this is the most that it may add to the statement. */
  private static final double MAX_LOST = 0.06;

  /** For a filter that drops less, the plan below is not walked and priced. */
  private static final double MIN_DROPPED = 0.3;

  /** Hashing so many rows takes most of a second, and only a raised threshold lets Hive do it. */
  private static final double LARGE_BROADCAST = 1e6;

  private final String scan;
  private final String column;
  private final Estimate saved;
  private final Estimate price;

  private KeyTransfer(String scan, String column, Estimate saved, Estimate price) {
    this.scan = scan;
    this.column = column;
    this.saved = saved;
    this.price = price;
  }

  /** Names the scans that it pays to filter by one input of a join, each with its best column. */
  static Map<String, String> from(PlannedJoins.Input source) {
    List<KeyTransfer> own = new Search(source, source.side).paying();
    // Each side cannot wait for the other.
    boolean pays =
        !own.isEmpty()
            && gain(own) >= gain(new Search(source, 1 - source.side).paying())
            && !source.hasSharedWork()
            && source.isAdmitted();
    return own.stream()
        .filter(unused -> pays)
        .collect(Collectors.toMap(it -> it.scan, it -> it.column));
  }

  /**
   * Returns whether a map join would have to hash a large input for the sake of far fewer rows of
   * this one. A shuffle of those costs little, and lets their keys filter the large input first.
   */
  static boolean isOutweighed(Join join, int side, Statistics statistics) {
    if (!Joins.tracks(join.getJoinType(), side)) {
      return false;
    }
    Estimate hashed = statistics.rows(join.getInput(1 - side));
    return hashed.isReal()
        && hashed.low() >= LARGE_BROADCAST
        && hashed.per(statistics.rows(join.getInput(side))).atLeast(10, "").holds();
  }

  private static double gain(List<KeyTransfer> transfers) {
    return transfers.stream().mapToDouble(KeyTransfer::gain).sum();
  }

  private double gain() {
    return saved.value() - price.value();
  }

  private static final class Search {
    private final Join join;
    private final int side;
    private final RelNode plan;
    private final Statistics statistics;
    private final Costs costs;
    private final Costs work;
    private final Map<String, KeyTransfer> best = new LinkedHashMap<>();
    private final Set<List<Object>> followed = new HashSet<>();

    Search(PlannedJoins.Input input, int side) {
      this.join = input.join;
      this.side = side;
      this.plan = input.plan;
      this.statistics = input.statistics;
      costs = new Costs(statistics);
      work = Costs.ofMoves(statistics);
    }

    List<KeyTransfer> paying() {
      JoinKeys keys = new JoinKeys(join);
      RelNode target = Plans.input(join, 1 - side);
      if (!hasWorkToSave(target)) {
        return new ArrayList<>();
      }
      for (int i = 0; i < keys.left.size() && !Joins.preserves(join.getJoinType(), 1 - side); i++) {
        int own = keys.of(1 - side).get(i);
        int other = keys.of(side).get(i);
        if (Joins.hashAlike(
            Subplans.typeOf(target, own), Subplans.typeOf(join.getInput(side), other))) {
          Estimate dropped =
              statistics
                  .matchFraction(
                      target,
                      Collections.singletonList(own),
                      join.getInput(side),
                      Collections.singletonList(other))
                  .map(kept -> 1 - kept);
          if (dropped.isReal() && dropped.value() > MIN_DROPPED) {
            descend(target, own, work.ofInput(join, 1 - side), dropped);
          }
        }
      }
      return new ArrayList<>(best.values());
    }

    /** Spares the usual star of map joins any further estimate. */
    private boolean hasWorkToSave(RelNode target) {
      return Plans.nodes(target).stream().anyMatch(Aggregate.class::isInstance)
          || isOutweighed(join, side, statistics)
          || Stream.concat(Stream.of(join), Plans.nodes(target).stream())
              .anyMatch(
                  rel ->
                      rel instanceof Join
                          && costs.isShuffled(
                              ((Join) rel).getJoinType(), rel.getInput(0), rel.getInput(1)));
    }

    /** Follows a key down to the scans that it comes from, adding up what is spent on the way. */
    private void descend(RelNode rel, int column, Estimate stake, Estimate dropped) {
      // The branches of a union may share an operator, and each level would double the paths.
      if (!followed.add(Arrays.asList(rel, column, dropped))) {
        return;
      }
      RelNode bare = rel instanceof Filter ? Plans.input(rel, 0) : rel;
      if (bare instanceof HiveTableScan) {
        consider(
            (HiveTableScan) bare,
            column,
            stake.times(dropped),
            costs.ofBloomFilter(join.getInput(side), rel));
        return;
      }
      for (int i = 0; i < rel.getInputs().size(); i++) {
        RelNode input = Plans.input(rel, i);
        OptionalInt below = Subplans.positionIn(rel, i, column);
        if (below.isPresent() && letsThrough(rel, i)) {
          descend(input, below.getAsInt(), above(rel, i, stake), dropped);
        }
      }
    }

    private Estimate above(RelNode rel, int input, Estimate stake) {
      if (rel instanceof Join) {
        return stake.plus(work.ofInput((Join) rel, input));
      }
      if (rel instanceof Union) {
        return stake.times(statistics.rows(rel.getInput(input)).per(statistics.rows(rel)));
      }
      return rel instanceof Aggregate
          ? stake.plus(work.of(rel).minus(work.of(rel.getInput(0))))
          : stake;
    }

    /** Returns whether dropping an input's rows of one key drops just the output's rows of it. */
    private static boolean letsThrough(RelNode rel, int input) {
      if (rel instanceof Join) {
        return !Joins.pads(((Join) rel).getJoinType(), input) && !Joins.isCrossProduct(rel);
      }
      return rel instanceof Aggregate
          ? ((Aggregate) rel).getGroupSets().size() == 1
          : !Subplans.isWindow(rel);
    }

    private void consider(HiveTableScan scan, int column, Estimate saved, Estimate price) {
      KeyTransfer transfer =
          new KeyTransfer(
              PlannedJoins.nameOf(scan),
              scan.getRowType().getFieldNames().get(column),
              saved,
              price);
      Estimate gain = saved.minus(price);
      if (gain.isReal()
          && saved.value() >= MIN_GAIN * price.value()
          && gain.low() >= -MAX_LOST * costs.of(plan).value()) {
        best.merge(transfer.scan, transfer, (a, b) -> a.gain() >= b.gain() ? a : b);
      }
    }
  }
}
