package io.propolis.rules.aggregate;

import io.propolis.api.Costs;
import io.propolis.api.Hazards;
import io.propolis.api.HiveRule;
import io.propolis.api.Patterns;
import io.propolis.api.Statistics;
import io.propolis.api.Verdict;
import io.propolis.api.plan.AggregateCalls;
import io.propolis.api.plan.Calls;
import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.Filters;
import io.propolis.api.plan.Inlining;
import io.propolis.api.plan.JoinKeys;
import io.propolis.api.plan.Projections;
import io.propolis.api.plan.Subplans;
import io.propolis.rules.common.Sources;
import io.propolis.rules.common.StringOrder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexFieldCollation;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.tools.RelBuilder;

/**
 * Finds the rows that have their key's maximum or minimum by a rank, in place of a join back to an
 * aggregate of the same table. That saves a scan and a shuffle.
 *
 * <pre>
 * Join(t.k = x.k AND t.v = x.m)          Filter(r = 1 AND q AND k, v IS NOT NULL)
 *   Filter(p AND q) t             =&gt;       Window(r = rank by k, v DESC NULLS LAST)
 *   Aggregate(k; m = max(v)) x               Filter(p) t
 *     Filter(p) t
 * </pre>
 *
 * <p>The joined rows must be among the aggregated ones. A row then finds its one partner exactly if
 * no aggregated row of its key has a greater value, which is what rank 1 says; ties all have it.
 * NULL keys and values match nothing, and are dropped. The rule stops because the join is gone.
 */
final class ReplaceJoinToExtremumWithRank extends HiveRule<ReplaceJoinToExtremumWithRank.JoinBack> {
  /**
   * The window shuffles all the aggregated rows, and the join only those that it is given. Before
   * columns are pruned, {@code Costs} cannot tell how wide those rows are.
   */
  private static final double MIN_JOINED = 0.7;

  ReplaceJoinToExtremumWithRank() {
    super(
        Patterns.any(
            Join.class,
            join ->
                join.getJoinType() == JoinRelType.INNER || join.getJoinType() == JoinRelType.SEMI),
        "Replaces a join back to each key's MAX or MIN by a rank");
  }

  @Override
  protected Optional<JoinBack> match(RelOptRuleCall call) {
    Join join = call.rel(0);
    return IntStream.of(1, 0)
        .filter(side -> side == 1 || join.getJoinType() == JoinRelType.INNER)
        .filter(side -> groupsTableOf(Terms.core(join.getInput(side)), join.getInput(1 - side)))
        .filter(side -> Inlining.staysSmall(join))
        .mapToObj(side -> new JoinBack(join, side))
        .filter(JoinBack::equatesKeysAndExtremum)
        .findFirst();
  }

  private static boolean groupsTableOf(RelNode core, RelNode rows) {
    if (!(core instanceof Aggregate)) {
      return false;
    }
    Aggregate aggregate = (Aggregate) core;
    return Aggregate.isSimple(aggregate)
        && aggregate.getGroupCount() > 0
        && aggregate.getAggCallList().size() == 1
        && AggregateCalls.isExtremum(aggregate.getAggCallList().get(0))
        && Sources.areSame(Terms.core(aggregate.getInput()), Terms.core(rows));
  }

  @Override
  protected Verdict correct(JoinBack back) {
    return Verdict.require(
            Terms.concat(back.rows.conditions, back.notNull())
                .containsAll(back.aggregated.conditions),
            "the join has rows that the aggregate does not see")
        .and(() -> Terms.groupExactly(back.values), "a key is floating-point or of a nested type")
        .and(
            () ->
                back.values.stream().noneMatch(it -> Expressions.columns(it).isEmpty())
                    && new HashSet<>(back.values).size() == back.values.size(),
            "a key is constant or repeated")
        .and(
            () -> StringOrder.canMove(back.aggregate),
            "MIN or MAX orders the strings of this format differently")
        .and(
            () ->
                Hazards.isRepeatable(back.join)
                    && Stream.of(back.values, back.conditions)
                        .flatMap(List::stream)
                        .allMatch(Expressions::isMovable),
            "an expression is not deterministic, or could fail on other rows");
  }

  @Override
  protected Verdict pays(JoinBack back, Statistics statistics) {
    RelNode rows = back.aggregate.getInput();
    RelNode keys =
        Projections.of(Filters.of(Terms.core(rows), back.aggregated.conditions), back.values);
    RelNode ranked = Projections.appending(keys, rank(back, Calls.columnsOf(keys)));
    return statistics
        .rows(back.join.getInput(1 - back.side))
        .per(statistics.rows(rows))
        .atLeast(MIN_JOINED, "the join is given few of the rows")
        .and(
            () ->
                new Costs(statistics)
                    .saves(
                        back.join,
                        ranked,
                        "the window costs more than the join, such as a map join with the few keys"));
  }

  @Override
  protected RelNode rewrite(JoinBack back, RelBuilder builder) {
    Calls calls = new Calls(back.join);
    List<RexNode> before =
        new ArrayList<>(
            new LinkedHashSet<>(Terms.concat(back.aggregated.conditions, back.notNull())));
    RelNode table = Terms.core(back.join.getInput(1 - back.side));
    RelNode ranked = Projections.appending(Filters.of(table, before), rank(back, back.values));
    List<RexNode> after = new ArrayList<>(back.conditions);
    after.removeAll(before);
    after.add(
        calls.equal(RexInputRef.of(Subplans.width(table), ranked.getRowType()), calls.literal(1)));
    return Calls.conform(
        Filters.of(ranked, after),
        back.columns.subList(0, Subplans.width(back.join)),
        back.join.getRowType());
  }

  /** Ranks rows, given the keys and then the value. */
  private static RexNode rank(JoinBack back, List<RexNode> values) {
    int count = back.aggregate.getGroupCount();
    Set<SqlKind> order = EnumSet.of(SqlKind.NULLS_LAST);
    if (AggregateCalls.nameOf(back.aggregate.getAggCallList().get(0)).equals("max")) {
      order.add(SqlKind.DESCENDING);
    }
    return new Calls(back.join)
        .ranking(
            "rank",
            values.subList(0, count),
            Collections.singletonList(new RexFieldCollation(values.get(count), order)));
  }

  /** A join of a table with an aggregate of it. All expressions are on the table's columns. */
  static final class JoinBack {
    final Join join;

    /** The input that has the aggregate. */
    final int side;

    final Aggregate aggregate;
    final Branch rows;
    final Branch aggregated;

    /**
     * The aggregate's keys, and then its argument. In a row that matches, these are its columns.
     */
    final List<RexNode> values;

    /** The columns of both inputs in such a row. */
    final List<RexNode> columns;

    /** What else the row must meet. */
    final List<RexNode> conditions;

    /** The aggregate's columns that the join equates with the values that they come from. */
    private final Set<RexNode> equated = new HashSet<>();

    JoinBack(Join join, int side) {
      this.join = join;
      this.side = side;
      aggregate = (Aggregate) Terms.core(join.getInput(side));
      rows = Branch.overCore(join.getInput(1 - side));
      aggregated = Branch.overCore(aggregate.getInput());
      values = Terms.pick(aggregate.getGroupSet(), aggregated.columns);
      values.addAll(Terms.pick(aggregate.getAggCallList().get(0).getArgList(), aggregated.columns));
      Branch above = Branch.overCore(join.getInput(side));
      Branch partner = above.on(values);
      columns =
          side == 1
              ? Terms.concat(rows.columns, partner.columns)
              : Terms.concat(partner.columns, rows.columns);
      conditions = Terms.concat(rows.conditions, partner.conditions);
      for (RexNode conjunct : RelOptUtil.conjunctions(join.getCondition())) {
        Optional<RexNode> column =
            JoinKeys.keyOf(conjunct, Subplans.width(join.getLeft()))
                .filter(key -> !key.isNullSafe())
                .filter(
                    key ->
                        Terms.inline(key.value(side), partner.columns)
                            .equals(Terms.inline(key.value(1 - side), rows.columns)))
                .map(key -> Terms.inline(key.value(side), above.columns))
                .filter(RexInputRef.class::isInstance);
        if (column.isPresent()) {
          equated.add(column.get());
        } else {
          conditions.add(Terms.inline(conjunct, columns));
        }
      }
    }

    boolean equatesKeysAndExtremum() {
      return equated.containsAll(Calls.columnsOf(aggregate));
    }

    List<RexNode> notNull() {
      return Terms.map(values, new Calls(join)::isNotNull);
    }
  }
}
