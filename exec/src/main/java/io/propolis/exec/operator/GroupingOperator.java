package io.propolis.exec.operator;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.hive.ql.CompilationOpContext;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.api.OperatorType;

/** What both halves of a grouping share. */
@SuppressWarnings("serial") // Kryo writes operators, and Java never does.
abstract class GroupingOperator<T extends GroupingDesc> extends Operator<T> {
  /** Arrays double as they grow, and states are copied on their way out. */
  private static final int SLACK = 3;

  /** More would be no faster, and one array must not pass 2 GB. */
  private static final long MAX_BYTES = 256L << 20;

  GroupingOperator() {}

  GroupingOperator(CompilationOpContext context, T desc) {
    super(context);
    conf = desc;
  }

  /** Returns the bytes that this operator's tables may hold: its part of the task's share. */
  final long maxBytes() {
    double share = (double) Runtime.getRuntime().maxMemory() * conf.memoryShare;
    return Math.min(MAX_BYTES, (long) (share / SLACK / (double) peers()));
  }

  private long peers() {
    Set<Operator<?>> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    Deque<Operator<?>> open = new ArrayDeque<>(Collections.singleton(this));
    while (!open.isEmpty()) {
      Operator<?> operator = open.pop();
      if (seen.add(operator)) {
        Optional.ofNullable(operator.getParentOperators()).ifPresent(open::addAll);
        Optional.ofNullable(operator.getChildOperators()).ifPresent(open::addAll);
      }
    }
    return seen.stream().filter(GroupingOperator.class::isInstance).count();
  }

  @Override
  public final OperatorType getType() {
    return OperatorType.GROUPBY;
  }
}
