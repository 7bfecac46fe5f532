package io.propolis.rules.graph;

import io.propolis.api.plan.OperatorGraph;
import io.propolis.api.plan.OwnOperator;
import io.propolis.hive.joins.OwnJoins;
import io.propolis.hive.statement.Statement;
import io.propolis.weave.JoinPoint;
import io.propolis.weave.Woven;
import net.bytebuddy.asm.Advice;
import org.apache.hadoop.hive.ql.exec.JoinOperator;
import org.apache.hadoop.hive.ql.exec.ReduceSinkOperator;

/**
 * Has Hive plan a plain shuffle join where our operator will then run it. Hive has two other ways
 * to join in a reducer. It merges the sorted results of two groupings, which keeps the join and
 * both groupings in row mode. Or, if that is switched on, it hashes one partition at a time, with
 * batches of one row and no way to spill.
 */
public final class ShuffleForOwnJoin extends Woven {
  private static final String CONVERTER = "optimizer.ConvertJoinMapJoin";

  public ShuffleForOwnJoin() {
    super(
        GraphPasses.FAMILY,
        "in Tez's compiler",
        "Keeps Hive's other joins in a reducer from taking the place of our hash join",
        JoinPoint.ql(CONVERTER, "checkConvertJoinSMBJoin", Merging.class),
        JoinPoint.ql(CONVERTER, "convertJoinDynamicPartitionedHashJoin", Hashing.class));
  }

  /** Returns whether Hive is to leave a join as it is. */
  public static boolean keeps(JoinOperator join) {
    return Statement.current()
            .filter(it -> OwnJoins.replace(join, OwnOperator.SHUFFLE_JOIN, it))
            .isPresent()
        && acts(ShuffleForOwnJoin.class);
  }

  /** Tables that are stored in sorted buckets are merged without any shuffle. */
  public static boolean followsShuffle(JoinOperator join) {
    return join.getParentOperators().stream()
        .anyMatch(
            sink ->
                OperatorGraph.upstream(sink, it -> true).stream()
                    .anyMatch(it -> it instanceof ReduceSinkOperator && !it.equals(sink)));
  }

  static final class Merging {
    @Advice.OnMethodExit
    static void exit(
        @Advice.Argument(0) JoinOperator join, @Advice.Return(readOnly = false) boolean merges) {
      merges = merges && !(followsShuffle(join) && keeps(join));
    }
  }

  static final class Hashing {
    @Advice.OnMethodEnter(skipOn = Advice.OnNonDefaultValue.class)
    static boolean enter(@Advice.Argument(0) JoinOperator join) {
      return keeps(join);
    }
  }
}
