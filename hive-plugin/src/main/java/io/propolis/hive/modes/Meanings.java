package io.propolis.hive.modes;

import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** The meaning that stock Hive's plan gives to each computation, for a changed plan to keep. */
public final class Meanings {
  private final Supplier<Optional<Computations>> analysis;
  private final Map<String, Set<Implementation>> stock = new HashMap<>();
  private Map<String, Integer> stockSequences = Collections.emptyMap();
  private final Set<String> stockFunctions = new HashSet<>();
  private boolean analyzed;

  /** Takes what compiles the statement as stock Hive does. That is asked only if it matters. */
  public Meanings(Supplier<Optional<Computations>> analysis) {
    this.analysis = analysis;
  }

  private void analyze() {
    if (!analyzed) {
      analyzed = true;
      analysis.get().ifPresent(this::add);
    }
  }

  private void add(Computations plan) {
    stockSequences = plan.sequences();
    for (Computation computation : plan.all()) {
      stock
          .computeIfAbsent(computation.identity, it -> EnumSet.noneOf(Implementation.class))
          .add(computation.implementation);
      if (computation instanceof Computation.Adaptable) {
        stockFunctions.add(((Computation.Adaptable) computation).function.getUdfName());
      }
    }
  }

  /** Returns whether a computation has the right meaning, or the one that stock Hive gives it. */
  public boolean isKept(Computation computation) {
    return computation.implementation == computation.right
        || computation.implementation == wanted(computation);
  }

  /** Returns whether it would have that meaning in row mode. */
  public boolean isKeptInRowMode(Computation computation) {
    Implementation wanted = wanted(computation);
    return computation.right == Implementation.ROW_MODE
        || wanted == Implementation.ROW_MODE
        || wanted == Implementation.HASH_JOIN;
  }

  /** Returns whether stock Hive's plan has the computation, and by that implementation alone. */
  public boolean isAsOnStockHive(Computation computation) {
    analyze();
    return Collections.singleton(computation.implementation)
        .equals(stock.get(computation.identity));
  }

  private Implementation wanted(Computation computation) {
    analyze();
    Set<Implementation> used = stock.getOrDefault(computation.identity, Collections.emptySet());
    if (used.size() == 1) {
      return used.iterator().next();
    }
    return isOwnCallOfRule(computation) ? Implementation.ROW_MODE : computation.reference();
  }

  /** A rule that brings in a function means what row mode computes. */
  private boolean isOwnCallOfRule(Computation computation) {
    return computation instanceof Computation.Adaptable
        && !stockFunctions.contains(((Computation.Adaptable) computation).function.getUdfName());
  }

  /**
   * Returns whether a plan has more copies of a call such as {@code rand(7)}. Hive runs what
   * follows a union once in each branch, and each copy starts the same sequence again.
   */
  public boolean repeatsSequence(Computations plan) {
    if (plan.sequences().values().stream().allMatch(copies -> copies == 1)) {
      return false;
    }
    analyze();
    return plan.sequences().entrySet().stream()
        .anyMatch(call -> call.getValue() > stockSequences.getOrDefault(call.getKey(), 1));
  }
}
