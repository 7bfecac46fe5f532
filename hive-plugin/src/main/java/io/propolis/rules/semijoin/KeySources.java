package io.propolis.rules.semijoin;

import io.propolis.api.Plans;
import io.propolis.api.plan.JoinKeys;
import io.propolis.api.plan.Projections;
import io.propolis.api.plan.Subplans;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/**
 * Follows a join's keys to the inputs that they come from, each of which could filter the other
 * side.
 */
final class KeySources {
  /** A copy holds the copies that filter its original, so without a limit they would double. */
  private static final int MAX_SCANS = 6;

  private KeySources() {}

  /** Returns whether an operator is one that copying a filter below could relieve. */
  static boolean isWork(RelNode rel) {
    return rel instanceof Aggregate || rel instanceof Union || Subplans.isWindow(rel);
  }

  /**
   * Lists semi joins that one input of a join is sure to pass: on all its keys, then on each alone.
   */
  static List<SemiJoinFilter> semiJoins(Join join, int side) {
    JoinKeys keys = new JoinKeys(join);
    List<Integer> own = keys.of(side);
    List<Integer> others = keys.of(1 - side);
    RelNode other = Plans.input(join, 1 - side);
    List<SemiJoinFilter> semiJoins = new ArrayList<>();
    // A semi join that is all keys needs no copy on its left, where it can move itself.
    if (own.isEmpty()
        || (SemiJoinFilter.isSemiOrAntiJoin(join)
            && side == 0
            && keys.rest.isEmpty()
            && own.size() == 1)) {
      return semiJoins;
    }
    collect(join.getInput(side), own, other, others, semiJoins);
    for (int i = 0; i < own.size() && own.size() > 1; i++) {
      collect(
          join.getInput(side), own.subList(i, i + 1), other, others.subList(i, i + 1), semiJoins);
    }
    return semiJoins;
  }

  private static void collect(
      RelNode filtered,
      List<Integer> keys,
      RelNode source,
      List<Integer> sourceKeys,
      List<SemiJoinFilter> semiJoins) {
    if (isTable(source)) {
      if (scansLeft(source, MAX_SCANS) >= 0) {
        semiJoins.add(semiJoin(filtered, keys, source, sourceKeys));
      }
      return;
    }
    // No one branch of a union has all of its keys.
    for (int input = 0; input < source.getInputs().size() && !(source instanceof Union); input++) {
      List<Integer> positions = new ArrayList<>();
      for (int key : sourceKeys) {
        Subplans.positionIn(source, input, key).ifPresent(positions::add);
      }
      if (positions.size() == sourceKeys.size()) {
        collect(filtered, keys, Plans.input(source, input), positions, semiJoins);
      }
    }
  }

  /** Counts down for each use of a scan, and stops below zero. */
  private static int scansLeft(RelNode rel, int allowed) {
    int left = rel instanceof TableScan ? allowed - 1 : allowed;
    for (RelNode input : Plans.inputs(rel)) {
      left = left < 0 ? left : scansLeft(input, left);
    }
    return left;
  }

  /** Returns whether a plan is one table with its filters, semi joins among them. */
  private static boolean isTable(RelNode rel) {
    return rel instanceof TableScan || (Descent.isTransparent(rel) && isTable(Plans.input(rel, 0)));
  }

  private static SemiJoinFilter semiJoin(
      RelNode filtered, List<Integer> keys, RelNode source, List<Integer> sourceKeys) {
    RexBuilder rexBuilder = source.getCluster().getRexBuilder();
    List<RexNode> equalities = new ArrayList<>();
    for (int i = 0; i < keys.size(); i++) {
      RexNode partner =
          new RexInputRef(
              Subplans.width(filtered) + sourceKeys.get(i),
              Subplans.typeOf(source, sourceKeys.get(i)));
      equalities.add(
          rexBuilder.makeCall(
              SqlStdOperatorTable.EQUALS, rexBuilder.makeInputRef(filtered, keys.get(i)), partner));
    }
    return new SemiJoinFilter(
        filtered,
        Projections.identity(source),
        JoinRelType.SEMI,
        RexUtil.composeConjunction(rexBuilder, equalities));
  }
}
