package io.propolis.hive.planner;

import io.propolis.api.Estimate;
import io.propolis.api.plan.Joins;
import io.propolis.hive.install.JoinPoint;
import io.propolis.hive.install.Patch;
import io.propolis.hive.statement.Statement;
import io.propolis.hive.stats.PlannedJoins;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import net.bytebuddy.asm.Advice;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.JoinOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.optimizer.ConvertJoinMapJoin;
import org.apache.hadoop.hive.ql.optimizer.MapJoinProcessor;
import org.apache.hadoop.hive.ql.plan.Statistics;

/**
 * Lets Hive broadcast an input that it takes for too large only because it cannot judge a filter or
 * a join below. The input must fit the session's own threshold at the top of its estimate's range.
 */
@SuppressWarnings("UnusedMethod")
public final class BroadcastSmallInput implements Patch {
  /** Whatever the threshold, an input must be this many times smaller than a task's memory. */
  private static final int MARGIN = 16;

  @Override
  public List<JoinPoint> joinPoints() {
    return Collections.singletonList(
        JoinPoint.ql("optimizer.ConvertJoinMapJoin", "getMapJoinConversion", Choice.class));
  }

  /** Hive is about to look for an input that it can broadcast. */
  public static void choosing(ConvertJoinMapJoin hive, JoinOperator join, long threshold) {
    Optional<Statement> statement =
        Statement.current().filter(it -> it.mayRewrite(BroadcastSmallInput.class));
    List<Operator<?>> inputs = new ArrayList<>(join.getParentOperators());
    if (!statement.isPresent()
        || inputs.stream()
            .anyMatch(it -> it.getStatistics() == null || it.getStatistics().isRuntimeStats())) {
      return;
    }
    Set<Integer> streamable = MapJoinProcessor.getBigTableCandidates(join.getConf().getConds());
    List<Operator<?>> candidates = new ArrayList<>(inputs);
    candidates.removeIf(it -> !streamable.contains(1 - inputs.indexOf(it)));
    if (candidates.stream()
        .anyMatch(it -> hive.computeOnlineDataSize(it.getStatistics()) <= threshold)) {
      return;
    }
    long most = Math.min(threshold, taskMemory(statement.get().conf()) / MARGIN);
    for (Operator<?> input : candidates) {
      Optional<Statistics> smaller =
          mostRows(statement.get().plannedJoins().of(input))
              .map(rows -> input.getStatistics().scaleToRowCount(rows, true))
              .filter(it -> hive.computeOnlineDataSize(it) <= most);
      if (smaller.isPresent()
          && statement.get().plannedJoins().of(input).stream()
              .allMatch(PlannedJoins.Input::isAdmitted)
          && statement.get().rewrite(BroadcastSmallInput.class)) {
        input.setStatistics(smaller.get());
      }
    }
  }

  private static long taskMemory(HiveConf conf) {
    int container = conf.getInt("hive.tez.container.size", -1);
    return (long)
            (container > 0 ? container : Math.max(1024, conf.getInt("mapreduce.map.memory.mb", 0)))
        << 20;
  }

  private static Optional<Long> mostRows(List<PlannedJoins.Input> inputs) {
    return inputs.stream()
        .map(it -> Joins.isCrossProduct(it.join) ? Estimate.guess(1) : it.statistics.rows(it.rel()))
        .reduce(Estimate::max)
        .filter(Estimate::isReal)
        .map(rows -> Math.max(1, Math.round(rows.high())));
  }

  static final class Choice {
    @Advice.OnMethodEnter(suppress = RuntimeException.class)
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
