package io.propolis.rules.repair.filter;

import static net.bytebuddy.matcher.ElementMatchers.named;
import static net.bytebuddy.matcher.ElementMatchers.takesArgument;

import io.propolis.weave.JoinPoint;
import io.propolis.weave.Woven;
import java.util.Iterator;
import java.util.List;
import java.util.function.Predicate;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.ppd.ExprWalkerInfo;

/**
 * Hive's push-down among operators, which follows CBO or stands in for it. At each operator it
 * sorts the conditions into those that go on, and those that become a filter right there.
 */
final class PushedConditions {
  private PushedConditions() {}

  /** Names the method that sorts them. It takes the operator second, and returns both kinds. */
  static JoinPoint sorting(Class<?> advice) {
    return JoinPoint.ql(
        "ppd.ExprWalkerProcFactory",
        named("extractPushdownPreds").and(takesArgument(2, List.class)),
        advice);
  }

  /**
   * Has a repair stop the conditions that pass a test, which sees them on the operator's output.
   */
  static void stop(
      ExprWalkerInfo sorted, Predicate<ExprNodeDesc> test, Class<? extends Woven> repair) {
    sorted
        .getFinalCandidates()
        .forEach(
            (alias, conditions) -> {
              for (Iterator<ExprNodeDesc> each = conditions.iterator(); each.hasNext(); ) {
                ExprNodeDesc moved = each.next();
                // A bare column has no entry.
                ExprNodeDesc original = sorted.getNewToOldExprMap().get(moved);
                if (original != null && test.test(original) && Woven.acts(repair)) {
                  each.remove();
                  sorted.addNonFinalCandidate(alias, moved);
                }
              }
            });
    sorted.getFinalCandidates().values().removeIf(List::isEmpty);
  }
}
