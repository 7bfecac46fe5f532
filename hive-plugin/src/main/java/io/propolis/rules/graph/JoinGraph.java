package io.propolis.rules.graph;

import io.propolis.api.Plans;
import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.Joins;
import io.propolis.api.plan.Subplans;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.calcite.util.ImmutableIntList;

/**
 * A tree of joins, without its order: inputs, and the conditions among them. Columns are numbered
 * through all inputs, and a set of inputs is a bit mask.
 *
 * <p>A left, semi or anti join treats each of its preserved rows on its own, so it may come at any
 * point once the columns that it reads are there. Its other input is <em>attached</em>: it stays in
 * one piece, with its own condition.
 */
final class JoinGraph {
  /** One input. */
  static final class Leaf {
    final RelNode rel;
    final int offset;

    /** INNER, or the type of the join that attaches it. */
    JoinRelType type = JoinRelType.INNER;

    List<RexNode> condition = Collections.emptyList();

    Leaf(RelNode rel, int offset) {
      this.rel = rel;
      this.offset = offset;
    }

    boolean isAttached() {
      return type != JoinRelType.INNER;
    }
  }

  /** A join of the tree as Hive has it. */
  static final class Split {
    final long left;
    final long right;

    Split(long left, long right) {
      this.left = left;
      this.right = right;
    }
  }

  static final int MAX_LEAVES = Long.SIZE - 2;

  final List<Leaf> leaves = new ArrayList<>();

  /** The conjuncts of the inner joins and filters, but for those that {@link #equal} stands for. */
  final List<RexNode> predicates = new ArrayList<>();

  /** Sets of columns that are all equal, each of another input. Any two of them can be a key. */
  final List<ImmutableBitSet> equal = new ArrayList<>();

  /** Hive's joins, from the bottom. */
  final List<Split> splits = new ArrayList<>();

  /** The columns that the tree puts out. */
  final List<Integer> output;

  private final List<Integer> leafOfColumn = new ArrayList<>();
  private final Predicate<RelNode> isShared;

  /** Takes a join for which {@link #isPart} holds, and a test for operators with several uses. */
  JoinGraph(Join root, Predicate<RelNode> isShared) {
    this.isShared = isShared;
    output = open(root);
    findEqualColumns();
  }

  /** Returns whether an operator may be dissolved in the graph of a join above it. */
  static boolean isPart(RelNode rel) {
    if (rel instanceof Join) {
      return ((Join) rel).getJoinType() != JoinRelType.FULL
          && !Joins.isCrossProduct(rel)
          && Expressions.isMovable(((Join) rel).getCondition());
    }
    boolean passesOn =
        rel instanceof Filter
            ? Expressions.isMovable(((Filter) rel).getCondition())
            : rel instanceof Project
                && Plans.expressions(rel).stream().allMatch(RexInputRef.class::isInstance);
    return passesOn && isPart(Plans.input(rel, 0));
  }

  /** Returns whether the graph goes on into one input of an operator that is part of it. */
  static boolean leadsInto(RelNode rel, int input) {
    return !(rel instanceof Join)
        || ((Join) rel).getJoinType() == JoinRelType.INNER
        || Joins.tracks(((Join) rel).getJoinType(), input);
  }

  private List<Integer> add(RelNode rel) {
    return isPart(rel) && !isShared.test(rel) ? open(rel) : leaf(rel);
  }

  private List<Integer> leaf(RelNode rel) {
    List<Integer> columns =
        ImmutableIntList.range(leafOfColumn.size(), leafOfColumn.size() + Subplans.width(rel));
    leaves.add(new Leaf(rel, leafOfColumn.size()));
    leafOfColumn.addAll(Collections.nCopies(columns.size(), leaves.size() - 1));
    return columns;
  }

  private List<Integer> open(RelNode rel) {
    if (rel instanceof Join) {
      return openJoin((Join) rel);
    }
    List<Integer> input = add(Plans.input(rel, 0));
    if (rel instanceof Filter) {
      predicates.addAll(conjuncts(((Filter) rel).getCondition(), input));
      return input;
    }
    return Plans.expressions(rel).stream()
        .map(it -> input.get(((RexInputRef) it).getIndex()))
        .collect(Collectors.toList());
  }

  private List<Integer> openJoin(Join join) {
    JoinRelType type = join.getJoinType();
    int kept = type == JoinRelType.RIGHT ? 1 : 0;
    int start = leaves.size();
    List<Integer> first = add(Plans.input(join, kept));
    int middle = leaves.size();
    RelNode other = Plans.input(join, 1 - kept);
    List<Integer> second = type == JoinRelType.INNER ? add(other) : leaf(other);
    splits.add(new Split(range(start, middle), range(middle, leaves.size())));
    List<Integer> both = new ArrayList<>(kept == 0 ? first : second);
    both.addAll(kept == 0 ? second : first);
    if (type == JoinRelType.INNER) {
      predicates.addAll(conjuncts(join.getCondition(), both));
    } else {
      leaves.get(middle).type = kept == 0 ? type : JoinRelType.LEFT;
      leaves.get(middle).condition = conjuncts(join.getCondition(), both);
    }
    return type.projectsRight() ? both : first;
  }

  static long range(int from, int to) {
    return (1L << to) - (1L << from);
  }

  private static List<RexNode> conjuncts(RexNode condition, List<Integer> columns) {
    return RelOptUtil.conjunctions(
        Expressions.substitute(
            condition, ref -> new RexInputRef(columns.get(ref.getIndex()), ref.getType())));
  }

  private void findEqualColumns() {
    for (Iterator<RexNode> all = predicates.iterator(); all.hasNext(); ) {
      RexNode predicate = all.next();
      if (isPlainEquality(predicate)) {
        ImmutableBitSet pair = Expressions.columns(predicate);
        List<ImmutableBitSet> touched =
            equal.stream().filter(pair::intersects).collect(Collectors.toList());
        ImmutableBitSet united = touched.stream().reduce(pair, ImmutableBitSet::union);
        if (Long.bitCount(leavesOf(united)) == united.cardinality()) {
          equal.removeAll(touched);
          equal.add(united);
          all.remove();
        }
      }
    }
  }

  private boolean isPlainEquality(RexNode predicate) {
    List<RexNode> operands = Plans.operands(predicate);
    return predicate.isA(SqlKind.EQUALS)
        && Expressions.columns(predicate).cardinality() == 2
        && operands.stream()
            .allMatch(
                it ->
                    it instanceof RexInputRef
                        && !leafOf(((RexInputRef) it).getIndex()).isAttached())
        && Expressions.areInterchangeable(operands.get(0).getType(), operands.get(1).getType());
  }

  Leaf leafOf(int column) {
    return leaves.get(leafOfColumn.get(column));
  }

  long leavesOf(ImmutableBitSet columns) {
    long mask = 0;
    for (int column : columns) {
      mask |= 1L << leafOfColumn.get(column);
    }
    return mask;
  }

  long all() {
    return range(0, leaves.size());
  }
}
