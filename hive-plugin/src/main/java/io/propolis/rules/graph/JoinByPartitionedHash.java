package io.propolis.rules.graph;

import io.propolis.api.plan.JoinKeys;
import io.propolis.api.plan.Joins;
import io.propolis.hive.joins.HashedInputs;
import io.propolis.hive.joins.PlannedJoins;
import io.propolis.hive.statement.Statement;
import io.propolis.weave.JoinPoint;
import io.propolis.weave.Woven;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import net.bytebuddy.asm.Advice;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.JoinOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.ReduceSinkOperator;
import org.apache.hadoop.hive.ql.optimizer.ConvertJoinMapJoin;
import org.apache.hadoop.hive.ql.parse.OptimizeTezProcContext;
import org.jspecify.annotations.Nullable;

/**
 * Has Hive run a shuffle join as its dynamically partitioned hash join, which sorts neither input
 * and is vectorized. Each reducer then holds its part of the smaller input in memory. So that part
 * must fit at the top of the estimate's range, with all rows of the most common key in it. No
 * sample proves that keys are spread, so the whole input's size must be bounded too.
 */
public final class JoinByPartitionedHash extends Woven {
  private static final String SETTING = "hive.optimize.dynamic.partition.hashjoin";

  /** With fewer, the sort takes under 0.1 s. {@code Costs} has one price for any shuffle. */
  private static final double MIN_ROWS = 100_000;

  public JoinByPartitionedHash() {
    super(
        GraphPasses.FAMILY,
        "in Tez's compiler",
        "Runs a shuffle join by hashing, without a sort, where one input's parts fit in memory",
        JoinPoint.ql("optimizer.ConvertJoinMapJoin", "fallbackToReduceSideJoin", Choice.class));
  }

  /**
   * Hive has found no input to broadcast. Returns what switches the setting off again, if it is now
   * on.
   */
  public static @Nullable Runnable choosing(
      ConvertJoinMapJoin hive, JoinOperator join, HiveConf conf) {
    Optional<Statement> statement = Statement.current();
    boolean chosen =
        statement.isPresent()
            && conf.getBoolean("hive.auto.convert.join", true)
            && !conf.getBoolean(SETTING, false)
            // Tez would merge reducers by the bytes that they are sent, whatever they must hold.
            && !conf.getBoolean("hive.tez.auto.reducer.parallelism", false)
            && isWorthIt(join, PlannedJoins.in(statement.get()))
            && fits(hive, join, statement.get())
            && acts(JoinByPartitionedHash.class);
    return chosen ? statement.get().override(conf, SETTING, "true") : null;
  }

  private static boolean isWorthIt(JoinOperator join, PlannedJoins joins) {
    List<PlannedJoins.Input> planned = joins.of(join.getParentOperators().get(0));
    return HashedInputs.areEstimated(join)
        && !planned.isEmpty()
        && planned.stream().allMatch(it -> isPlain(it.join) && isLarge(it));
  }

  /** Hive's hash joins of other kinds, and on other keys, have had faults of their own. */
  private static boolean isPlain(Join join) {
    JoinKeys keys = new JoinKeys(join);
    return join.getJoinType() != JoinRelType.FULL
        && join.getJoinType() != JoinRelType.ANTI
        && (keys.rest.isEmpty() || join.getJoinType() == JoinRelType.INNER)
        && !keys.left.isEmpty()
        && keys.plain.stream()
            .allMatch(key -> Joins.hashAlike(key.value(0).getType(), key.value(1).getType()));
  }

  private static boolean isLarge(PlannedJoins.Input input) {
    return input
            .statistics
            .rows(input.join.getLeft())
            .max(input.statistics.rows(input.join.getRight()))
            .value()
        >= MIN_ROWS;
  }

  /** Hive will hash an input that fits by its own estimate. Each such must fit by ours. */
  private static boolean fits(ConvertJoinMapJoin hive, JoinOperator join, Statement statement) {
    List<Operator<?>> inputs = new ArrayList<>(join.getParentOperators());
    int reducers =
        inputs.stream()
            .mapToInt(it -> ((ReduceSinkOperator) it).getConf().getNumReducers())
            .reduce(1, Math::max);
    List<Operator<?>> hashable = HashedInputs.of(join);
    hashable.removeIf(
        it ->
            hive.computeOnlineDataSize(it.getStatistics()) / reducers
                > HashedInputs.mostBytes(statement.conf()));
    PlannedJoins joins = PlannedJoins.in(statement);
    return !hashable.isEmpty()
        && hashable.stream()
            .allMatch(
                input ->
                    HashedInputs.atMost(input, joins)
                        .map(
                            most ->
                                hive.computeOnlineDataSize(most)
                                    * largestShare(joins.of(input), reducers))
                        .filter(bytes -> bytes <= HashedInputs.mostBytes(statement.conf()))
                        .isPresent())
        && hashable.stream().anyMatch(input -> HashedInputs.isBoundedAsOnePart(input, statement));
  }

  private static double largestShare(List<PlannedJoins.Input> planned, int reducers) {
    double skew =
        planned.stream()
            .map(
                it ->
                    it.statistics.mostCommonFraction(
                        it.rel(), ImmutableBitSet.of(new JoinKeys(it.join).of(it.side))))
            .mapToDouble(fraction -> fraction.isReal() ? fraction.high() : 1)
            .max()
            .orElse(1);
    return Math.min(1, skew + 1.0 / reducers);
  }

  static final class Choice {
    @Advice.OnMethodEnter
    static @Nullable Runnable enter(
        @Advice.This ConvertJoinMapJoin hive,
        @Advice.Argument(0) JoinOperator join,
        @Advice.Argument(1) OptimizeTezProcContext context,
        @Advice.FieldValue(value = "maxJoinMemory", readOnly = false) long threshold,
        @Advice.Local("own") long own) {
      own = threshold;
      Runnable restore = choosing(hive, join, context.conf);
      // Hive's own threshold is for a table that every task is sent. Here only memory matters.
      threshold = restore == null ? own : HashedInputs.mostBytes(context.conf);
      return restore;
    }

    @Advice.OnMethodExit(onThrowable = Throwable.class)
    static void exit(
        @Advice.Enter @Nullable Runnable restore,
        @Advice.Local("own") long own,
        @Advice.FieldValue(value = "maxJoinMemory", readOnly = false) long threshold) {
      if (restore != null) {
        threshold = own;
        restore.run();
      }
    }
  }
}
