package io.propolis.rules.repair.join;

import static net.bytebuddy.matcher.ElementMatchers.named;
import static net.bytebuddy.matcher.ElementMatchers.returns;

import io.propolis.weave.JoinPoint;
import io.propolis.weave.WovenRepair;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import net.bytebuddy.asm.Advice;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.parse.ParseContext;
import org.apache.hadoop.hive.ql.parse.RuntimeValuesInfo;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.jspecify.annotations.Nullable;

/**
 * Two scans of a table can share one Bloom filter if it has the same source and tests the same
 * column. Hive compares only the sources. One scan then loses the rows that fail the other's test,
 * or fails for want of its own filter.
 */
public final class RepairSharedBloomFilter extends WovenRepair {
  public RepairSharedBloomFilter() {
    super(
        "Keeps apart the Bloom filters that test different columns of a table",
        JoinPoint.ql(
            "optimizer.SharedWorkOptimizer",
            named("compareAndGatherOps").and(returns(List.class)),
            Sources.class));
  }

  @Override
  public String brokenIn() {
    return "4.1";
  }

  /** Takes the last operators of two equal branches, and returns whether each is to stay. */
  public static boolean keepsApart(ParseContext plan, Operator<?> one, Operator<?> other) {
    return !tested(plan, one).equals(tested(plan, other)) && acts(RepairSharedBloomFilter.class);
  }

  private static List<String> tested(ParseContext plan, Operator<?> source) {
    return Optional.ofNullable(plan.getRsToRuntimeValuesInfoMap().get(source))
        .map(RuntimeValuesInfo::getTargetColumns)
        .orElse(Collections.emptyList())
        .stream()
        .map(ExprNodeDesc::getExprString)
        .collect(Collectors.toList());
  }

  static final class Sources {
    @Advice.OnMethodExit
    static void exit(
        @Advice.Argument(0) ParseContext plan,
        @Advice.Argument(2) Operator<?> one,
        @Advice.Argument(3) Operator<?> other,
        @Advice.Return(readOnly = false) @Nullable List<?> needless) {
      if (needless != null && keepsApart(plan, one, other)) {
        needless = null;
      }
    }
  }
}
