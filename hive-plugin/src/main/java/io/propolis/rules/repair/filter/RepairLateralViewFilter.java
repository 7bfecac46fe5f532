package io.propolis.rules.repair.filter;

import io.propolis.weave.WovenRepair;
import java.util.List;
import net.bytebuddy.asm.Advice;
import org.apache.hadoop.hive.ql.exec.LateralViewJoinOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.LateralViewJoinDesc;
import org.apache.hadoop.hive.ql.ppd.ExprWalkerInfo;

/**
 * Keeps a filter that reads both a lateral view's input and the columns that it generates, such as
 * {@code WHERE id = 1 OR x = 9} or {@code WHERE id = x}.
 *
 * <p>Before 4.2, Hive gives the generated columns their input's alias when it translates the plan.
 * Its push-down among operators then takes the condition for one on a single table, and moves it
 * into both branches of the lateral view. Neither has all its columns, so it is lost. The repair
 * stops it where the branches meet.
 */
public final class RepairLateralViewFilter extends WovenRepair {
  public RepairLateralViewFilter() {
    super(
        "Keeps a filter that reads a lateral view's columns together with its input's",
        PushedConditions.sorting(Pushing.class));
  }

  @Override
  public String ticket() {
    return "HIVE-29084";
  }

  @Override
  public String fixedIn() {
    return "4.2";
  }

  /** Hive has chosen the conditions that move below an operator. */
  public static void review(Operator<?> operator, ExprWalkerInfo conditions) {
    if (operator instanceof LateralViewJoinOperator) {
      LateralViewJoinDesc view = ((LateralViewJoinOperator) operator).getConf();
      List<String> input = view.getOutputInternalColNames().subList(0, view.getNumSelColumns());
      PushedConditions.stop(conditions, it -> straddles(it, input), RepairLateralViewFilter.class);
    }
  }

  private static boolean straddles(ExprNodeDesc condition, List<String> input) {
    List<String> read = condition.getCols();
    return read != null && read.stream().anyMatch(input::contains) && !input.containsAll(read);
  }

  static final class Pushing {
    @Advice.OnMethodExit
    static void exit(
        @Advice.Argument(1) Operator<?> operator, @Advice.Return ExprWalkerInfo conditions) {
      review(operator, conditions);
    }
  }
}
