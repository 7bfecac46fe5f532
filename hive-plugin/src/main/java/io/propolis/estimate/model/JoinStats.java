package io.propolis.estimate.model;

import io.propolis.api.Estimate;
import io.propolis.api.plan.Comparison;
import io.propolis.api.plan.JoinKeys;
import io.propolis.api.plan.Joins;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * A join, supposing that the side with fewer keys has only keys of the other, as far as they are
 * spaced alike.
 */
final class JoinStats extends NodeStats {
  /** One input and its equality keys. */
  static final class Side {
    private final NodeStats stats;
    private final ImmutableBitSet keys;
    private @Nullable Estimate keyCount;

    Side(NodeStats stats, Iterable<Integer> keys) {
      this.stats = stats;
      this.keys = ImmutableBitSet.of(keys);
    }

    /** The columns of a composite key often go together, and the join's rows hang on that. */
    Estimate keyCount() {
      if (keyCount == null) {
        Estimate count = stats.distinct(keys);
        keyCount =
            keys.cardinality() > 1
                ? stats.distinctAtOrigin(keys).map(count::min).orElse(count)
                : count;
      }
      return keyCount;
    }

    Estimate keyed() {
      Estimate fraction = Estimate.real(1);
      for (int key : keys) {
        fraction = fraction.min(stats.column(key).notNull());
      }
      return fraction;
    }

    /** Returns the fraction of this side's rows that find a partner. */
    Estimate matching(Side other) {
      return keysOnGridOf(other).min(other.keysOnGridOf(this)).per(keyCount()).times(keyed());
    }

    private Estimate keysOnGridOf(Side other) {
      return hasOneKey() && other.hasOneKey()
          ? keyCount().map(count -> count * key().fractionOnGridOf(other.key()))
          : keyCount();
    }

    private boolean repeatsKeys() {
      Estimate rowsPerKey = stats.rows().per(keyCount());
      return rowsPerKey.isReal() && rowsPerKey.value() >= 2;
    }

    private Estimate rowsOfOneKey() {
      return stats.rows().times(stats.mostCommon(keys));
    }

    private boolean hasOneKey() {
      return keys.cardinality() == 1;
    }

    private Column key() {
      return stats.column(keys.nth(0));
    }
  }

  private final Side left;
  private final Side right;
  private final JoinRelType type;
  private final int leftWidth;

  /** Whether the equalities are the whole condition. */
  private final boolean equi;

  /** Takes the statistics of the inputs, and extends them by the keys that are expressions. */
  JoinStats(Join join, NodeStats leftInput, NodeStats rightInput) {
    type = join.getJoinType();
    leftWidth = join.getLeft().getRowType().getFieldCount();
    RexBuilder rexBuilder = join.getCluster().getRexBuilder();
    List<RexNode> leftColumns =
        new ArrayList<>(rexBuilder.identityProjects(join.getLeft().getRowType()));
    List<RexNode> rightColumns =
        new ArrayList<>(rexBuilder.identityProjects(join.getRight().getRowType()));
    List<Integer> leftKeys = new ArrayList<>();
    List<Integer> rightKeys = new ArrayList<>();
    for (Comparison key : new JoinKeys(join).all) {
      leftKeys.add(indexOf(key.value(0), leftColumns));
      rightKeys.add(indexOf(key.value(1), rightColumns));
    }
    equi = leftKeys.size() == RelOptUtil.conjunctions(join.getCondition()).size();
    left = new Side(new ProjectStats(leftInput, leftColumns), leftKeys);
    right = new Side(new ProjectStats(rightInput, rightColumns), rightKeys);
  }

  private static int indexOf(RexNode key, List<RexNode> columns) {
    if (key instanceof RexInputRef) {
      return ((RexInputRef) key).getIndex();
    }
    columns.add(key);
    return columns.size() - 1;
  }

  @Override
  Estimate countRows() {
    if (!type.projectsRight()) {
      return left.stats.rows().times(kept(left, right));
    }
    Estimate partners = right.stats.rows().times(right.keyed()).per(right.keyCount());
    Estimate pairs = left.stats.rows().times(left.matching(right)).times(partners);
    return pairs
        .max(pairsOfOneKey())
        .times(residual())
        .plus(padded(left, right))
        .plus(padded(right, left));
  }

  /** At worst, the most common key of each side is the same one. */
  private Estimate pairsOfOneKey() {
    return !left.keys.isEmpty() && left.repeatsKeys() && right.repeatsKeys()
        ? left.rowsOfOneKey().times(right.rowsOfOneKey()).times(Estimate.between(0, 0, 1))
        : Estimate.real(0);
  }

  /** Returns the fraction of the pairs that pass the rest of the condition. */
  private Estimate residual() {
    return equi || type != JoinRelType.INNER ? Estimate.real(1) : Selectivity.UNJUDGED;
  }

  private boolean preserves(Side side) {
    return Joins.preserves(type, side.equals(left) ? 0 : 1);
  }

  /** Counts the rows of a side that come out without a partner. */
  private Estimate padded(Side outer, Side inner) {
    return preserves(outer)
        ? outer.stats.rows().times(outer.matching(inner).map(f -> 1 - f))
        : Estimate.real(0);
  }

  /** Returns the fraction of a side's rows that come out at least once. */
  private Estimate kept(Side side, Side other) {
    if (type == JoinRelType.ANTI) {
      // Containment would have nothing survive; few anti joins are written to return nothing.
      // Nor can anything rule out that the two sides have other keys.
      return side.matching(other)
          .map(f -> equi ? Math.max(0.1, 1 - f) : 1)
          .max(Estimate.between(0, 0, 1));
    }
    return preserves(side) ? Estimate.real(1) : side.matching(other);
  }

  @Override
  Column describe(int index) {
    Side side = index < leftWidth ? left : right;
    Side other = index < leftWidth ? right : left;
    int own = index < leftWidth ? index : index - leftWidth;
    Column column =
        side.stats.column(own).withDistinct(() -> remaining(side, other, ImmutableBitSet.of(own)));
    if (side.keys.get(own) && !preserves(side)) {
      column = column.withNulls(Estimate.real(0));
      if (side.hasOneKey() && other.hasOneKey() && column.fractionOnGridOf(other.key()) < 1) {
        column = other.key().knownGap().map(column::withGap).orElse(column);
      }
    }
    return preserves(other)
        ? column.withNulls(
            column.nulls.with(padded(other, side).per(rows()), (a, b) -> a + b - a * b))
        : column;
  }

  /** Counts the combinations of a side's columns that get through the join. */
  private Estimate remaining(Side side, Side other, ImmutableBitSet columns) {
    Estimate before = side.stats.distinct(columns);
    return !side.keys.isEmpty() && columns.contains(side.keys)
        ? before.times(kept(side, other))
        : surviving(before, side.stats.rows(), kept(side, other));
  }

  @Override
  Optional<Estimate> distinctAtOrigin(ImmutableBitSet indexes) {
    if (indexes.length() <= leftWidth) {
      return left.stats.distinctAtOrigin(indexes);
    }
    return indexes.nth(0) >= leftWidth
        ? right.stats.distinctAtOrigin(indexes.shift(-leftWidth))
        : Optional.empty();
  }

  @Override
  Estimate combine(ImmutableBitSet indexes) {
    ImmutableBitSet ofLeft = indexes.intersect(ImmutableBitSet.range(leftWidth));
    ImmutableBitSet ofRight = indexes.except(ofLeft).shift(-leftWidth);
    if (ofRight.isEmpty() || ofLeft.isEmpty()) {
      return ofRight.isEmpty() ? remaining(left, right, ofLeft) : remaining(right, left, ofRight);
    }
    return drawn(remaining(left, right, ofLeft).times(remaining(right, left, ofRight)), rows())
        .min(throughKeys(left, ofLeft, right, ofRight))
        .min(throughKeys(right, ofRight, left, ofLeft));
  }

  /**
   * Bounds the combinations: a side's key fixes the other's columns, up to their values for each
   * key.
   */
  private Estimate throughKeys(Side side, ImmutableBitSet own, Side other, ImmutableBitSet others) {
    if (preserves(other)) {
      // Its rows without a partner have no key of this side's.
      return rows();
    }
    Estimate perKey = other.stats.distinct(others.union(other.keys)).per(other.keyCount());
    return remaining(side, other, own.union(side.keys)).times(perKey);
  }
}
