package io.propolis.hive.joins;

import io.propolis.hive.statement.Statement;
import io.propolis.weave.JoinPoint;
import io.propolis.weave.Patch;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import net.bytebuddy.asm.Advice;
import org.apache.hadoop.hive.ql.exec.JoinOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.optimizer.ConvertJoinMapJoin;
import org.apache.hadoop.hive.ql.optimizer.ConvertJoinMapJoin.MapJoinConversion;
import org.apache.hadoop.hive.ql.parse.OptimizeTezProcContext;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.apache.hadoop.hive.ql.plan.OpTraits;
import org.apache.hadoop.hive.ql.plan.Statistics;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps a changed plan from holding in memory what may not fit. Hive chooses a map join by its
 * estimate, which can be wrong by any factor. So once Propolis has changed the plan or a scan's
 * size, Hive may hash only an input whose size is bounded, one that stock Hive hashes too, or one
 * for our own map join, which spills.
 *
 * <p>This is no rewrite, and cannot be switched off: it holds whichever rule led to the join.
 *
 * <p>An input is bounded if it cannot exceed {@code hive.auto.convert.join.noconditionaltask.size}.
 * It also is if, with the task's other tables, it cannot exceed a quarter of the task's memory, and
 * stays within twice that threshold when every filter keeps the top of its range and every join
 * meets the most common key. In a partitioned hash join, the whole input must fit that quarter. For
 * our own map join, the estimate must be within a sixteenth of the memory, and if Hive's operator
 * stays after all, the statement is compiled again without rewrites.
 */
public final class BoundHashTables implements Patch {
  private static final Logger LOG = LoggerFactory.getLogger(BoundHashTables.class);

  /** Over any sensible threshold, and far from overflowing in Hive's sums. */
  private static final long HUGE = Long.MAX_VALUE >> 8;

  @Override
  public List<JoinPoint> joinPoints() {
    return Collections.singletonList(
        JoinPoint.ql("optimizer.ConvertJoinMapJoin", "getMapJoinConversion", Choice.class));
  }

  /** Returns Hive's choice, or else what it chooses when it takes the refused input for huge. */
  public static @Nullable MapJoinConversion review(
      MapJoinConversion found,
      ConvertJoinMapJoin hive,
      JoinOperator join,
      OptimizeTezProcContext context,
      int parts,
      long threshold,
      boolean isBroadcast)
      throws SemanticException {
    Statement statement = Statement.current().filter(it -> it.gate().isFullyOn()).orElse(null);
    if (statement == null || (isBroadcast && isOnlyTried(found, join, parts))) {
      return found;
    }
    List<Operator<?>> hashed = new ArrayList<>(join.getParentOperators());
    hashed.remove(found.getBigTablePos());
    Operator<?> input =
        hashed.stream()
            .filter(it -> !admit(it, join, parts, isBroadcast, statement))
            .findFirst()
            .orElse(null);
    if (input == null) {
      return found;
    }
    LOG.info(
        "Propolis keeps {} out of a hash table, since its size is not bounded",
        PlannedJoins.tablesOf(input).keySet());
    Statistics own = input.getStatistics();
    if (own.getDataSize() == HUGE) {
      return null;
    }
    Statistics huge = own.clone();
    huge.setDataSize(HUGE);
    input.setStatistics(huge);
    try {
      return hive.getMapJoinConversion(join, context, parts, false, threshold, isBroadcast);
    } finally {
      input.setStatistics(own);
    }
  }

  /** Hive broadcasts for no full join, and asks again with one part where there are no buckets. */
  private static boolean isOnlyTried(MapJoinConversion found, JoinOperator join, int parts) {
    Operator<?> shuffle = join.getParentOperators().get(found.getBigTablePos());
    OpTraits streamed = shuffle.getParentOperators().get(0).getOpTraits();
    boolean hasBuckets =
        streamed != null
            && streamed.getBucketColNames() != null
            && !streamed.getBucketColNames().isEmpty();
    return found.getIsFullOuterJoin() || (parts > 1 && !hasBuckets);
  }

  /** Returns whether an input may be hashed in so many parts. In an unchanged plan, any may. */
  private static boolean admit(
      Operator<?> input, JoinOperator join, int parts, boolean isBroadcast, Statement statement) {
    boolean changed = statement.hasChangedPlan();
    try {
      if (!changed) {
        StockHashTables.note(statement, input, parts, isBroadcast);
        return true;
      }
      return (isBroadcast && parts == 1 && OwnJoins.maySpill(join, input, statement))
          || (isBroadcast
              ? HashedInputs.isBounded(join, input, statement)
              : HashedInputs.isBoundedAsOnePart(input, statement))
          || StockHashTables.include(statement, input, parts, isBroadcast);
    } catch (RuntimeException | StackOverflowError e) {
      LOG.debug("Cannot bound {}", input, e);
      return !changed;
    }
  }

  static final class Choice {
    @Advice.OnMethodExit
    static void exit(
        @Advice.This ConvertJoinMapJoin hive,
        @Advice.Argument(0) JoinOperator join,
        @Advice.Argument(1) OptimizeTezProcContext context,
        @Advice.Argument(2) int parts,
        @Advice.Argument(4) long threshold,
        @Advice.Argument(5) boolean isBroadcast,
        @Advice.Return(readOnly = false) @Nullable MapJoinConversion found)
        throws SemanticException {
      // Without a threshold, Hive is only choosing the side that a merge join streams.
      if (found != null && threshold != Long.MAX_VALUE) {
        found = review(found, hive, join, context, parts, threshold, isBroadcast);
      }
    }
  }
}
