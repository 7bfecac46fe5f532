package io.propolis.rules.common;

import io.propolis.api.plan.Calls;
import io.propolis.api.plan.Comparison;
import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.Filters;
import io.propolis.api.plan.JoinKeys;
import io.propolis.api.plan.Joins;
import io.propolis.api.plan.Nulls;
import io.propolis.api.plan.Projections;
import io.propolis.api.plan.Subplans;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.util.ImmutableBitSet;

/** A join that is being reshaped. Side 0 is its left input, and side 1 its right. */
public final class JoinPlan {
  public final JoinRelType type;
  public final RelNode left;
  public final RelNode right;
  public final List<RexNode> conjuncts;
  public final Calls calls;

  JoinPlan(JoinRelType type, RelNode left, RelNode right, List<RexNode> conjuncts) {
    this.type = type;
    this.left = left;
    this.right = right;
    this.conjuncts = Collections.unmodifiableList(new ArrayList<>(conjuncts));
    this.calls = new Calls(left);
  }

  public static JoinPlan of(Join join) {
    return new JoinPlan(
        join.getJoinType(),
        join.getLeft(),
        join.getRight(),
        RelOptUtil.conjunctions(join.getCondition()));
  }

  /** Returns a join without a condition. */
  public static JoinPlan of(JoinRelType type, RelNode left, RelNode right) {
    return new JoinPlan(type, left, right, Collections.emptyList());
  }

  public RelNode input(int side) {
    return side == 0 ? left : right;
  }

  public RexNode condition() {
    return calls.and(conjuncts);
  }

  /** Returns where a side's columns start in the condition. */
  public int offset(int side) {
    return side * Subplans.width(left);
  }

  /** Returns the positions of a side's columns in the condition. */
  public ImmutableBitSet range(int side) {
    return ImmutableBitSet.range(offset(side), offset(side) + Subplans.width(input(side)));
  }

  /** Returns the columns of a side that the condition reads, counted from that side's first. */
  public ImmutableBitSet columnsRead(int side) {
    return Expressions.columns(conjuncts).intersect(range(side)).shift(-offset(side));
  }

  public boolean reads(int side, RexNode expression) {
    return Expressions.columns(expression).intersects(range(side));
  }

  public boolean readsOnly(int side, RexNode expression) {
    return reads(side, expression) && !reads(1 - side, expression);
  }

  /** Rewrites a part of the condition that reads one side in terms of that side's own columns. */
  public RexNode local(int side, RexNode expression) {
    return RexUtil.shift(expression, -offset(side));
  }

  /** Rewrites an expression over one side in terms of the condition. */
  public RexNode joined(int side, RexNode expression) {
    return RexUtil.shift(expression, offset(side));
  }

  /** Returns whether the result depends on which rows of a side there are, one by one. */
  public boolean tracks(int side) {
    return Joins.tracks(type, side);
  }

  /** Returns whether a side's rows without a partner make no difference to the result. */
  boolean ignoresUnmatched(int side) {
    return type == JoinRelType.SEMI || !tracks(side);
  }

  public List<Comparison> comparisons() {
    List<Comparison> found = new ArrayList<>();
    conjuncts.forEach(conjunct -> Comparison.of(conjunct, offset(1)).ifPresent(found::add));
    return found;
  }

  public List<Comparison> keys() {
    return new JoinKeys(conjuncts, offset(1)).all;
  }

  public JoinPlan as(JoinRelType newType) {
    return new JoinPlan(newType, left, right, conjuncts);
  }

  public JoinPlan on(List<RexNode> newConjuncts) {
    return new JoinPlan(type, left, right, newConjuncts);
  }

  public JoinPlan and(RexNode condition) {
    List<RexNode> all = new ArrayList<>(conjuncts);
    all.addAll(RelOptUtil.conjunctions(condition));
    return on(all);
  }

  /** Adds a key, given as one value over each side's own columns. */
  public JoinPlan andEqual(RexNode ofLeft, RexNode ofRight, boolean nullSafe) {
    RexNode shifted = joined(1, ofRight);
    return and(nullSafe ? calls.nullSafeEqual(ofLeft, shifted) : calls.equal(ofLeft, shifted));
  }

  /** Replaces an input by one whose first columns are the same. */
  public JoinPlan with(int side, RelNode input) {
    return with(side, input, column -> column);
  }

  /** Replaces an input, given where each column that the condition reads is in the new one. */
  public JoinPlan with(int side, RelNode input, IntUnaryOperator position) {
    JoinPlan next = side == 0 ? of(type, input, right) : of(type, left, input);
    return next.on(
        renumbered(
            (from, column) ->
                next.offset(from) + (from == side ? position.applyAsInt(column) : column)));
  }

  /** Exchanges the inputs of a join that gives the columns of both. */
  public JoinPlan swapped() {
    JoinPlan next = of(type.swap(), right, left);
    return next.on(renumbered((from, column) -> next.offset(1 - from) + column));
  }

  private List<RexNode> renumbered(IntBinaryOperator position) {
    return conjuncts.stream()
        .map(
            conjunct ->
                Expressions.substitute(
                    conjunct,
                    ref -> {
                      int side = ref.getIndex() < offset(1) ? 0 : 1;
                      int column = ref.getIndex() - offset(side);
                      return new RexInputRef(position.applyAsInt(side, column), ref.getType());
                    }))
        .collect(Collectors.toList());
  }

  /** Puts the columns of the {@link #swapped} join's result into this join's order. */
  public RelNode unswap(RelNode swapped) {
    List<RexNode> columns = Calls.columnsOf(swapped);
    Collections.rotate(columns, Subplans.width(left));
    return Projections.of(swapped, columns);
  }

  /** Builds a form of this join whose inputs have more columns, and leaves those out again. */
  public RelNode narrow(JoinPlan wider) {
    RelNode join = wider.build();
    List<RexNode> columns = Operators.columns(join, 0, Subplans.width(left));
    if (type.projectsRight()) {
      columns.addAll(
          Operators.columns(join, wider.offset(1), wider.offset(1) + Subplans.width(right)));
    }
    return Projections.of(join, columns);
  }

  /** Gives rows of one side the join's columns, with NULL in those of the other side. */
  public RelNode pad(int side, RelNode rows) {
    List<RexNode> columns = Operators.columns(rows, 0, Subplans.width(input(side)));
    List<RexNode> nulls = new ArrayList<>();
    input(1 - side).getRowType().getFieldList().forEach(f -> nulls.add(calls.nullOf(f.getType())));
    columns.addAll(side == 0 ? columns.size() : 0, nulls);
    return Projections.of(rows, columns);
  }

  /**
   * Does for a new join what Hive's {@code ppd} did for the others: drops, below the join, the rows
   * that a NULL key or a conjunct on one side rules out.
   */
  public JoinPlan filtered() {
    return filtered(0).filtered(1);
  }

  private JoinPlan filtered(int side) {
    if (!ignoresUnmatched(side)) {
      return this;
    }
    List<RexNode> below = new ArrayList<>();
    List<RexNode> rest = new ArrayList<>();
    for (RexNode conjunct : conjuncts) {
      if (readsOnly(side, conjunct) && Expressions.isMovable(conjunct)) {
        below.add(local(side, conjunct));
      } else {
        rest.add(conjunct);
      }
    }
    ImmutableBitSet known = Nulls.notNullColumns(input(side));
    keys().stream()
        .filter(key -> !key.isNullSafe() && !Nulls.isNotNull(key.value(side), known))
        .forEach(key -> below.add(calls.isNotNull(key.value(side))));
    return on(rest).with(side, Filters.of(input(side), below));
  }

  public RelNode build() {
    return type == JoinRelType.ANTI ? unmatched() : Joins.of(type, left, right, condition());
  }

  /**
   * Builds an anti join as an outer join and a filter. Hive's own loses the rows that fail a
   * conjunct on the left side (HIVE-29175) and, as a vectorized map join, rows with a NULL key.
   */
  private RelNode unmatched() {
    ImmutableBitSet read = columnsRead(1);
    RelNode values = Projections.select(right, read);
    boolean canGroup =
        RelOptUtil.getFieldTypeList(values.getRowType()).stream()
            .allMatch(Expressions::hasExactEquality);
    RelNode marked =
        Projections.appending(canGroup ? Operators.distinct(values) : values, calls.bool(true));
    RelNode join = as(JoinRelType.LEFT).with(1, marked, read::indexOf).build();
    RelNode padded = Filters.of(join, calls.isNull(Operators.lastColumn(join)));
    return Projections.select(padded, range(0));
  }
}
