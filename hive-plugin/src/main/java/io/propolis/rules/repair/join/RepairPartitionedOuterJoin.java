package io.propolis.rules.repair.join;

import io.propolis.weave.JoinPoint;
import io.propolis.weave.WovenRepair;
import java.util.List;
import java.util.stream.IntStream;
import net.bytebuddy.asm.Advice;
import org.apache.hadoop.hive.ql.exec.MapJoinOperator;
import org.apache.hadoop.hive.ql.exec.ReduceSinkOperator;
import org.apache.hadoop.hive.ql.plan.PlanUtils;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;

/**
 * Lets an outer join run under {@code hive.optimize.dynamic.partition.hashjoin}. Hive adds a column
 * to the shuffle of the hashed input, and in doing so numbers all of its columns anew. If some had
 * been pruned, the join then looks for the others under their old names, and fails or takes one for
 * another's type. The repair gives them those names back.
 */
public final class RepairPartitionedOuterJoin extends WovenRepair {
  public RepairPartitionedOuterJoin() {
    super(
        "Keeps the partitioned hash join of an outer join from losing its columns",
        JoinPoint.ql("optimizer.FiltertagAppenderProc", "process", Tagging.class));
  }

  @Override
  public String ticket() {
    return "HIVE-30043";
  }

  /** Hive has added the column. */
  public static void restoreNames(MapJoinOperator join) {
    int[][] tagged = join.getConf().getFilterMap();
    if (tagged == null || !join.getConf().isDynamicPartitionHashJoin()) {
      return;
    }
    for (int input = 0; input < tagged.length; input++) {
      if (tagged[input] != null && input != join.getConf().getPosBigTable()) {
        restoreNames(((ReduceSinkOperator) join.getParentOperators().get(input)).getConf());
      }
    }
  }

  private static void restoreNames(ReduceSinkDesc shuffle) {
    List<String> names = shuffle.getOutputValueColumnNames();
    boolean isRenamed =
        IntStream.range(0, names.size() - 1).anyMatch(i -> !names.get(i).equals("_col" + i));
    if (isRenamed && acts(RepairPartitionedOuterJoin.class)) {
      shuffle.setValueSerializeInfo(
          PlanUtils.getReduceValueTableDesc(
              PlanUtils.getFieldSchemasFromColumnList(shuffle.getValueCols(), names, 0, "")));
    }
  }

  static final class Tagging {
    @Advice.OnMethodExit
    static void exit(@Advice.Argument(0) Object join) {
      restoreNames((MapJoinOperator) join);
    }
  }
}
