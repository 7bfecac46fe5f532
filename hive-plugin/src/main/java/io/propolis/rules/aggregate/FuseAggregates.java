package io.propolis.rules.aggregate;

import io.propolis.api.Costs;
import io.propolis.api.Estimate;
import io.propolis.api.HiveRule;
import io.propolis.api.Patterns;
import io.propolis.api.Statistics;
import io.propolis.api.Verdict;
import io.propolis.api.plan.Calls;
import io.propolis.api.plan.Comparison;
import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.Filters;
import io.propolis.api.plan.JoinKeys;
import io.propolis.api.plan.Subplans;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Computes two aggregates that differ only in their filters and functions in one pass, in place of
 * the join between them.
 *
 * <pre>
 * Join(true)                          Aggregate(count(1 if p), sum(v if q))
 *   Aggregate(count(*))                 Filter(p OR q)
 *     Filter(p) t               =&gt;        t
 *   Aggregate(sum(v))
 *     Filter(q) t
 * </pre>
 *
 * <p>{@link Fusion} builds the one aggregate, which takes the place of the first; other joins may
 * lie between that and the join with the second. Either both are global, as scalar subqueries are,
 * or the join equates all their keys. Then a row's only possible partner is the second branch of
 * its own group, which it now carries with it, and the join becomes a test of that row. The test
 * keeps the whole condition, so NULL keys still match only under {@code <=>}; a group that the
 * second branch lacks is dropped, or padded by a left join.
 *
 * <p>The fused scans read the partitions that either branch read, and no others. The rule stops
 * because each firing removes a join.
 */
final class FuseAggregates extends HiveRule<FuseAggregates.Pairing> {
  private static final double MANY_GROUPS = 100_000;

  /** The part of the smaller aggregate's groups that the other may lack. */
  private static final double MAX_NEW_GROUPS = 0.6;

  FuseAggregates() {
    super(
        Patterns.any(
            Join.class,
            join ->
                join.getJoinType() == JoinRelType.INNER || join.getJoinType() == JoinRelType.LEFT),
        "Computes joined aggregates that differ only in their filters in one pass");
  }

  @Override
  protected Optional<Pairing> match(RelOptRuleCall call) {
    Join join = call.rel(0);
    List<Pairing> found = new ArrayList<>();
    int lastSide = join.getJoinType() == JoinRelType.INNER ? 0 : 1;
    for (int side = 1; side >= lastSide; side--) {
      RelNode second = join.getInput(side);
      if (Terms.core(second) instanceof Aggregate) {
        RelNode other = join.getInput(1 - side);
        for (Path path :
            Terms.concat(Collections.singletonList(Path.at(other)), Path.toJoinInputs(other))) {
          Optional<Fusion> fusion = path.pads() ? Optional.empty() : Fusion.of(path.end, second);
          if (fusion.isPresent()) {
            found.add(new Pairing(call, side, path, fusion.get()));
          }
        }
      }
    }
    return found.stream()
        .min(
            Comparator.comparingInt(
                pair -> !correct(pair).holds() ? 2 : pays(pair, statistics(call)).holds() ? 0 : 1));
  }

  @Override
  protected Verdict correct(Pairing pair) {
    return Verdict.require(pair.equatesAllKeys(), "the join does not equate all grouping keys")
        .and(
            () -> pair.fusion.safe && Expressions.isMovable(pair.join.getCondition()),
            "an expression is not deterministic, or could fail on the other aggregate's rows");
  }

  @Override
  protected Verdict pays(Pairing pair, Statistics statistics) {
    Costs costs = new Costs(statistics);
    Estimate first = costs.of(pair.path.end);
    Estimate second = costs.of(pair.second());
    // One of them may stand for many already, so the other is compared with what it adds.
    Estimate added =
        costs.of(pair.fusion.plan).with(first.with(second, Math::max), (a, b) -> a - b);
    return Costs.saves(first.min(second), added)
        .and(() -> !pair.splitsSharedAggregate(), "other parts of the query share an aggregate")
        .and(() -> !keepsGroupsApart(pair, statistics), "it would merge few of the many groups");
  }

  /** Hive shares the scan of one table by itself, so all that is left to save there is groups. */
  private static boolean keepsGroupsApart(Pairing pair, Statistics statistics) {
    Estimate fused = groupsOfTable(pair.fusion.plan, statistics);
    Estimate first = groupsOfTable(pair.path.end, statistics);
    Estimate second = groupsOfTable(pair.second(), statistics);
    return fused.value() >= MANY_GROUPS
        && fused.minus(first.max(second)).per(first.min(second)).value() > MAX_NEW_GROUPS;
  }

  /** Returns the groups of the lowest of some stacked aggregates, or 0 if that reads no table. */
  private static Estimate groupsOfTable(RelNode plan, Statistics statistics) {
    RelNode core = Terms.core(plan);
    if (!(core instanceof Aggregate)) {
      return Estimate.real(0);
    }
    return Terms.core(core.getInput(0)) instanceof TableScan
        ? statistics.rows(core)
        : groupsOfTable(core.getInput(0), statistics);
  }

  @Override
  protected RelNode rewrite(Pairing pair, RelBuilder builder) {
    Join join = pair.join;
    Calls calls = new Calls(join);
    int width = Subplans.width(join.getInput(1 - pair.side));
    Remapped top = pair.path.replaceEnd(ImmutableBitSet.range(width), pair.carrier());
    List<RexNode> carried =
        Terms.map(ImmutableBitSet.range(top.origins.size()).asList(), top::column);
    int end = width + Subplans.width(pair.second());
    List<RexNode> own = carried.subList(0, width);
    List<RexNode> partner = carried.subList(width, end);
    List<RexNode> columns =
        pair.side == 1 ? Terms.concat(own, partner) : Terms.concat(partner, own);
    List<RexNode> matches =
        Terms.concat(
            carried.subList(end, carried.size()),
            RelOptUtil.conjunctions(Terms.inline(join.getCondition(), columns)));
    if (join.getJoinType() == JoinRelType.INNER) {
      return Calls.conform(Filters.of(top.plan, matches), columns, join.getRowType());
    }
    Branch padded = new Branch(partner, matches);
    return Calls.conform(
        top.plan,
        Terms.concat(own, Terms.map(partner, value -> padded.mask(value, calls))),
        join.getRowType());
  }

  /** An aggregate that is an input of the join, and one within the other input. */
  static final class Pairing {
    private final RelOptRuleCall call;
    final Join join;

    /** The input that is the second aggregate. */
    final int side;

    /** Leads from the other input to the first. */
    final Path path;

    final Fusion fusion;

    Pairing(RelOptRuleCall call, int side, Path path, Fusion fusion) {
      this.call = call;
      this.join = call.rel(0);
      this.side = side;
      this.path = path;
      this.fusion = fusion;
    }

    RelNode second() {
      return join.getInput(side);
    }

    boolean equatesAllKeys() {
      Aggregate aggregate = (Aggregate) Terms.core(fusion.plan);
      List<RexNode> keys = Calls.columnsOf(aggregate).subList(0, aggregate.getGroupCount());
      Set<RexNode> equated = new HashSet<>();
      for (Comparison key : new JoinKeys(join).all) {
        if (key.isBare()) {
          RexNode value = fusion.second.columns.get(key.column(side));
          path.trace(RexInputRef.of(key.column(1 - side), join.getInput(1 - side).getRowType()))
              .map(traced -> Terms.inline(traced, fusion.first.columns))
              .filter(value::equals)
              .ifPresent(equated::add);
        }
      }
      return Aggregate.isSimple(aggregate) && Terms.groupExactly(keys) && equated.containsAll(keys);
    }

    /** Returns the first aggregate's rows, each with the second's columns and conditions. */
    Remapped carrier() {
      List<RexNode> values = Terms.concat(fusion.first.columns, fusion.second.columns);
      values.addAll(fusion.second.conditions);
      return Remapped.project(
          Filters.of(fusion.plan, fusion.first.conditions),
          values,
          ImmutableBitSet.range(values.size()).asList());
    }

    boolean splitsSharedAggregate() {
      RelNode a = Terms.core(path.end);
      RelNode b = Terms.core(second());
      return !a.equals(b) && (Subplans.isShared(call, a) || Subplans.isShared(call, b));
    }
  }
}
