package io.propolis.api.plan;

import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.hadoop.hive.ql.optimizer.calcite.TraitsUtil;
import org.apache.hadoop.hive.ql.optimizer.calcite.reloperators.HiveAntiJoin;
import org.apache.hadoop.hive.ql.optimizer.calcite.reloperators.HiveJoin;
import org.apache.hadoop.hive.ql.optimizer.calcite.reloperators.HiveSemiJoin;

/** Builds joins just as they are given, where {@code RelBuilder} would reshape the condition. */
public final class Joins {
  private Joins() {}

  /** Returns Hive's operator for a join of any type. */
  public static RelNode of(JoinRelType type, RelNode left, RelNode right, RexNode condition) {
    return type.projectsRight()
        ? HiveJoin.getJoin(left.getCluster(), left, right, condition, type)
        : filtering(type, left, right, condition);
  }

  /** Returns whether a join has a key to hash or sort by, without which it is a cross product. */
  public static boolean hasKey(RelNode left, RexNode condition) {
    return RelOptUtil.conjunctions(condition).stream()
        .anyMatch(conjunct -> JoinKeys.keyOf(conjunct, Subplans.width(left)).isPresent());
  }

  /** Returns whether an operator is a join without a key. */
  public static boolean isCrossProduct(RelNode rel) {
    return rel instanceof Join && !hasKey(rel.getInput(0), ((Join) rel).getCondition());
  }

  /** Returns whether a side, 0 for left and 1 for right, shows NULLs where it has no partner. */
  public static boolean pads(JoinRelType type, int side) {
    return side == 0 ? type.generatesNullsOnLeft() : type.generatesNullsOnRight();
  }

  /** Returns whether the rows of a side that match nothing still come out. */
  public static boolean preserves(JoinRelType type, int side) {
    return pads(type, 1 - side) || (side == 0 && type == JoinRelType.ANTI);
  }

  /**
   * Returns whether the join must know of each row of a side whether it has matched. Such a side
   * can be neither broadcast nor copied.
   */
  public static boolean tracks(JoinRelType type, int side) {
    return preserves(type, side) || (side == 0 && type == JoinRelType.SEMI);
  }

  /** Computes the right side's operands below the join, which cannot always resolve them itself. */
  private static RelNode filtering(
      JoinRelType type, RelNode left, RelNode right, RexNode condition) {
    int width = Subplans.width(left);
    List<RexNode> computed = new ArrayList<>();
    RexNode plain = condition;
    for (RexNode conjunct : RelOptUtil.conjunctions(condition)) {
      if (conjunct.isA(SqlKind.BINARY_COMPARISON)) {
        for (RexNode operand : ((RexCall) conjunct).getOperands()) {
          if (operand instanceof RexCall && Expressions.columns(operand).nextSetBit(0) >= width) {
            int column = width + Subplans.width(right) + computed.size();
            plain = Expressions.replace(plain, operand, new RexInputRef(column, operand.getType()));
            computed.add(RexUtil.shift(operand, -width));
          }
        }
      }
    }
    RelNode values = computed.isEmpty() ? right : Projections.appending(right, computed);
    RelOptCluster cluster = left.getCluster();
    RelTraitSet traits = TraitsUtil.getDefaultTraitSet(cluster);
    return type == JoinRelType.SEMI
        ? HiveSemiJoin.getSemiJoin(cluster, traits, left, values, plain)
        : HiveAntiJoin.getAntiJoin(cluster, traits, left, values, plain);
  }

  /**
   * Returns whether equal keys of these types have equal bytes, so that no hash tells them apart.
   */
  public static boolean hashAlike(RelDataType a, RelDataType b) {
    return a.getSqlTypeName() == b.getSqlTypeName()
        && (SqlTypeUtil.isIntType(a)
            || SqlTypeUtil.isDate(a)
            || (a.getPrecision() == Integer.MAX_VALUE && b.getPrecision() == Integer.MAX_VALUE));
  }
}
