package io.propolis.hive.stats;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.jspecify.annotations.Nullable;

/**
 * Walks Hive's operators, and visits each once. {@code OperatorUtils} follows every path, and each
 * lateral view doubles those.
 */
public final class Operators {
  private Operators() {}

  /** Lists an operator and those that feed it, without looking past the ones that fail a test. */
  public static List<Operator<?>> upstream(Operator<?> start, Predicate<Operator<?>> isPassed) {
    return walk(
        start,
        it ->
            it.equals(start) || isPassed.test(it)
                ? it.getParentOperators()
                : Collections.emptyList());
  }

  /** Lists an operator and all that it feeds. */
  public static List<Operator<?>> downstream(Operator<?> start) {
    return walk(start, Operator::getChildOperators);
  }

  private static List<Operator<?>> walk(
      Operator<?> start, Function<Operator<?>, @Nullable List<? extends Operator<?>>> neighbours) {
    List<Operator<?>> found = new ArrayList<>(Collections.singleton(start));
    Set<Operator<?>> seen = new HashSet<>(found);
    for (int i = 0; i < found.size(); i++) {
      List<? extends Operator<?>> next = neighbours.apply(found.get(i));
      if (next != null) {
        next.stream().filter(seen::add).forEach(found::add);
      }
    }
    return found;
  }
}
