package io.propolis.rules.graph;

import io.propolis.hive.joins.HashedInputs;
import io.propolis.hive.joins.PlannedJoins;
import io.propolis.hive.statement.Statement;
import io.propolis.weave.JoinPoint;
import io.propolis.weave.Woven;
import java.util.List;
import java.util.Optional;
import net.bytebuddy.asm.Advice;
import org.apache.hadoop.hive.ql.exec.JoinOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.optimizer.ConvertJoinMapJoin;
import org.apache.hadoop.hive.ql.plan.Statistics;

/**
 * Lets Hive broadcast an input that it takes for too large only because it cannot judge a filter or
 * a join below. The input must fit the session's own threshold at the top of its estimate's range,
 * and its size must be bounded.
 */
public final class BroadcastSmallInput extends Woven {

  public BroadcastSmallInput() {
    super(
        GraphPasses.FAMILY,
        "in Tez's compiler",
        "Lets Hive broadcast an input whose size it overestimates",
        JoinPoint.ql("optimizer.ConvertJoinMapJoin", "getMapJoinConversion", Choice.class));
  }

  /** Hive is about to look for an input that it can broadcast. */
  public static void choosing(ConvertJoinMapJoin hive, JoinOperator join, long threshold) {
    Optional<Statement> statement = Statement.current();
    if (!statement.isPresent() || !HashedInputs.areEstimated(join)) {
      return;
    }
    List<Operator<?>> candidates = HashedInputs.of(join);
    if (candidates.stream()
        .anyMatch(it -> hive.computeOnlineDataSize(it.getStatistics()) <= threshold)) {
      return;
    }
    long most = Math.min(threshold, HashedInputs.mostBytes(statement.get().conf()));
    for (Operator<?> input : candidates) {
      Optional<Statistics> smaller =
          HashedInputs.atMost(input, PlannedJoins.in(statement.get()))
              .filter(it -> hive.computeOnlineDataSize(it) <= most)
              .filter(unused -> HashedInputs.isBounded(join, input, statement.get()));
      if (smaller.isPresent() && acts(BroadcastSmallInput.class)) {
        input.setStatistics(smaller.get());
      }
    }
  }

  static final class Choice {
    @Advice.OnMethodEnter
    static void enter(
        @Advice.This ConvertJoinMapJoin hive,
        @Advice.Argument(0) JoinOperator join,
        @Advice.Argument(4) long threshold,
        @Advice.Argument(5) boolean isBroadcast) {
      if (isBroadcast) {
        choosing(hive, join, threshold);
      }
    }
  }
}
