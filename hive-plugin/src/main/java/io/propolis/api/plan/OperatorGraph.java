package io.propolis.api.plan;

import io.propolis.api.spi.StepCounter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.jspecify.annotations.Nullable;

/**
 * Lists Hive's operators, each once. A lateral view is a fork that joins again, so each one doubles
 * the paths through the graph. Hive's {@code OperatorUtils.findOperators} and {@code
 * BaseWork.getAllOperators} follow every path, and so does any plain recursion.
 */
public final class OperatorGraph {
  private OperatorGraph() {}

  /** Lists the operators of a vertex, in the order of {@code BaseWork.getAllOperators}. */
  public static List<Operator<?>> of(BaseWork vertex) {
    return downstream(vertex.getAllRootOperators());
  }

  /** Lists an operator and all that its rows reach. */
  public static List<Operator<?>> downstream(Operator<?> start) {
    return downstream(Collections.singleton(start));
  }

  /** Lists some operators and all that their rows reach. */
  public static List<Operator<?>> downstream(Collection<? extends Operator<?>> starts) {
    return walk(starts, Operator::getChildOperators);
  }

  /** Lists an operator and those that feed it, without looking past the ones that fail a test. */
  public static List<Operator<?>> upstream(Operator<?> start, Predicate<Operator<?>> isPassed) {
    return walk(
        Collections.singleton(start),
        it -> it.equals(start) || isPassed.test(it) ? it.getParentOperators() : null);
  }

  private static List<Operator<?>> walk(
      Collection<? extends Operator<?>> starts,
      Function<Operator<?>, @Nullable List<? extends Operator<?>>> neighbours) {
    Set<Operator<?>> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    List<Operator<?>> operators = new ArrayList<>();
    Deque<Operator<?>> pending = new ArrayDeque<>(starts);
    while (!pending.isEmpty()) {
      StepCounter.take();
      Operator<?> operator = pending.removeLast();
      if (seen.add(operator)) {
        operators.add(operator);
        Optional.ofNullable(neighbours.apply(operator)).ifPresent(pending::addAll);
      }
    }
    return operators;
  }
}
