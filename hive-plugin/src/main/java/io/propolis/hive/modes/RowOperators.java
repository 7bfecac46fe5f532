package io.propolis.hive.modes;

import io.propolis.api.plan.OperatorGraph;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.parse.ParseContext;

/** Finds the operators of a compiled statement that run in row mode. */
public final class RowOperators {
  private RowOperators() {}

  /** Returns those in Tez's tasks, or else those of the server's own fetch. */
  public static List<Operator<?>> of(ParseContext context, List<Task<?>> tasks) {
    List<Operator<?>> operators = new ArrayList<>();
    Utilities.getTezTasks(tasks).stream()
        .flatMap(task -> task.getWork().getAllWork().stream())
        .filter(work -> !work.getVectorMode())
        .forEach(work -> operators.addAll(OperatorGraph.of(work)));
    if (context.getFetchTask() != null && tasks.isEmpty()) {
      operators.addAll(OperatorGraph.downstream(context.getTopOps().values()));
    }
    return operators;
  }
}
