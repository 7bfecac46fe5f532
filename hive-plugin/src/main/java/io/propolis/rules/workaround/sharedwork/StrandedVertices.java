package io.propolis.rules.workaround.sharedwork;

import io.propolis.weave.JoinPoint;
import io.propolis.weave.Workaround;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import net.bytebuddy.asm.Advice;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.hadoop.hive.ql.exec.FileSinkOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.ReduceSinkOperator;
import org.apache.hadoop.hive.ql.exec.UnionOperator;

/**
 * Keeps Hive's shared work from leaving a vertex of a changed plan without an output.
 *
 * <p>To share a join, Hive removes the inputs of its twin from the end back to the first fork. If
 * the fork's other branch is an event that prunes the partitions of a scan that stays, the vertex
 * stays too, with only that event to send. Hive builds a vertex when it meets its shuffle or its
 * file sink, so it then "cannot find work" for the event, or trips over the loose end.
 */
public final class StrandedVertices extends Workaround {
  public StrandedVertices() {
    super(
        Scope.CHANGED_PLANS,
        "Hive's shared work leaves a vertex with only a pruning event",
        JoinPoint.ql("optimizer.SharedWorkOptimizer", "validPreConditions", Preconditions.class));
  }

  /** Takes Hive's private description of a merge. Not to merge is always a safe answer. */
  public static boolean forbid(Object merge) {
    if (!isOn(StrandedVertices.class)) {
      return false;
    }
    try {
      return new Merge(read(merge, "discardableOps"), read(merge, "discardableInputOps"))
              .strandsVertex()
          && acts(StrandedVertices.class);
    } catch (IllegalAccessException | IllegalArgumentException e) {
      return acts(StrandedVertices.class);
    }
  }

  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  private static <T> T read(Object merge, String field) throws IllegalAccessException {
    return (T) FieldUtils.readField(merge, field, true);
  }

  /** What a merge removes. */
  private static final class Merge {

    private final Set<Operator<?>> removed = Collections.newSetFromMap(new IdentityHashMap<>());

    Merge(List<Operator<?>> twin, Collection<Operator<?>> inputs) {
      removed.addAll(twin);
      removed.addAll(inputs);
      // A twin that starts after a shuffle takes that shuffle with it.
      removed.addAll(twin.get(0).getParentOperators());
    }

    boolean strandsVertex() {
      return removed.stream()
          .flatMap(operator -> operator.getParentOperators().stream())
          .anyMatch(fork -> !removed.contains(fork) && !keepsAnOutput(fork));
    }

    /** Searches what remains of the operator's vertex. */
    private boolean keepsAnOutput(Operator<?> start) {
      Set<Operator<?>> seen = Collections.newSetFromMap(new IdentityHashMap<>());
      Deque<Operator<?>> pending = new ArrayDeque<>(Collections.singleton(start));
      while (!pending.isEmpty()) {
        Operator<?> operator = pending.pop();
        if (removed.contains(operator) || !seen.add(operator)) {
          continue;
        }
        if (operator instanceof ReduceSinkOperator || operator instanceof FileSinkOperator) {
          // A shuffle that loses its reader is no output.
          return operator != start;
        }
        pending.addAll(operator.getChildOperators());
        // The branches of a union are vertices of their own.
        if (!(operator instanceof UnionOperator)) {
          operator.getParentOperators().stream()
              .filter(parent -> !(parent instanceof ReduceSinkOperator))
              .forEach(pending::add);
        }
      }
      return false;
    }
  }

  static final class Preconditions {
    @Advice.OnMethodExit
    static void exit(
        @Advice.Argument(2) Object merge, @Advice.Return(readOnly = false) boolean valid) {
      valid = valid && !forbid(merge);
    }
  }
}
