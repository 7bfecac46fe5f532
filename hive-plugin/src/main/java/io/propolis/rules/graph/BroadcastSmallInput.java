package io.propolis.rules.graph;

import io.propolis.api.plan.OwnOperator;
import io.propolis.hive.joins.HashedInputs;
import io.propolis.hive.joins.OwnJoins;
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
 * and its size must be bounded. For our own map join, which spills, it need only be likely to fit
 * as one of our flat tables.
 */
public final class BroadcastSmallInput extends Woven {

  public BroadcastSmallInput() {
    super(
        GraphPasses.FAMILY,
        "in Tez's compiler",
        "Lets Hive broadcast an input whose size it overestimates",
        JoinPoint.ql("optimizer.ConvertJoinMapJoin", "getMapJoinConversion", Choice.class));
  }

  /** Hive is about to look for an input that it can broadcast. Returns the threshold for that. */
  public static long choosing(ConvertJoinMapJoin hive, JoinOperator join, long threshold) {
    Optional<Statement> statement = Statement.current();
    if (!statement.isPresent() || !HashedInputs.areEstimated(join)) {
      return threshold;
    }
    List<Operator<?>> candidates = HashedInputs.of(join);
    if (candidates.stream()
        .anyMatch(it -> hive.computeOnlineDataSize(it.getStatistics()) <= threshold)) {
      return threshold;
    }
    long most = Math.min(threshold, HashedInputs.mostBytes(statement.get().conf()));
    PlannedJoins joins = PlannedJoins.in(statement.get());
    boolean isOwn = OwnJoins.replace(join, OwnOperator.MAP_JOIN, statement.get());
    long raised = threshold;
    for (Operator<?> input : candidates) {
      Optional<Statistics> smaller =
          HashedInputs.atMost(input, joins)
              .filter(
                  it ->
                      isOwn
                          ? joins.of(input).stream()
                              .allMatch(planned -> planned.hashedBytes().high() <= (double) most)
                          : hive.computeOnlineDataSize(it) <= most
                              && HashedInputs.isBounded(join, input, statement.get()));
      if (smaller.isPresent() && acts(BroadcastSmallInput.class)) {
        input.setStatistics(smaller.get());
        raised = Math.max(raised, hive.computeOnlineDataSize(smaller.get()));
      }
    }
    return raised;
  }

  static final class Choice {
    @Advice.OnMethodEnter
    static void enter(
        @Advice.This ConvertJoinMapJoin hive,
        @Advice.Argument(0) JoinOperator join,
        @Advice.Argument(value = 4, readOnly = false) long threshold,
        @Advice.Argument(5) boolean isBroadcast) {
      if (isBroadcast) {
        threshold = choosing(hive, join, threshold);
      }
    }
  }
}
