package io.propolis.rules.repair.window;

import io.propolis.api.PhysicalRule;
import io.propolis.api.Registry;
import io.propolis.api.Repair;
import io.propolis.api.Verdict;
import io.propolis.api.Vertex;
import io.propolis.api.plan.OwnOperator;
import io.propolis.rules.common.WindowOperators;
import java.util.Optional;
import org.apache.hadoop.hive.ql.exec.PTFOperator;

/**
 * Takes a window from an operator of Hive's that is wrong on it. Our own operator computes it where
 * it can, and Hive's row operator is the last resort.
 */
abstract class WindowRepair extends PhysicalRule<WindowRepair.Window> implements Repair {
  /** One of Hive's operators, in the mode that it would run in. */
  static final class Window {
    final PTFOperator operator;
    final Vertex vertex;
    final boolean isVectorized;

    Window(PTFOperator operator, Vertex vertex) {
      this.operator = operator;
      this.vertex = vertex;
      isVectorized = WindowOperators.isVectorized(operator, vertex);
    }

    /** Ours replaces only the window that reads the shuffle, which is the first. */
    private Optional<Runnable> replacement() {
      return WindowOperators.of(vertex).get(0).equals(operator)
          ? vertex.replacementBy(OwnOperator.WINDOW)
          : Optional.empty();
    }
  }

  WindowRepair(String summary) {
    super(Registry.REPAIR_FAMILY, summary);
  }

  /** Returns whether the vectorized operator fails on a window, or gives wrong values. */
  abstract boolean defeatsVectorizer(PTFOperator window);

  /** The same for the row operator. */
  boolean defeatsRowMode(PTFOperator window) {
    return false;
  }

  /** Returns whether the row operator is right on some of what defeats the vectorized one. */
  boolean gainsByRowMode(Window window) {
    return true;
  }

  @Override
  public final boolean followsRewrites() {
    return true;
  }

  @Override
  public final Optional<Window> match(Vertex vertex) {
    return WindowOperators.of(vertex).stream()
        .map(operator -> new Window(operator, vertex))
        .filter(
            it -> it.isVectorized ? defeatsVectorizer(it.operator) : defeatsRowMode(it.operator))
        .findFirst();
  }

  @Override
  public final Verdict correct(Window window) {
    return Verdict.require(
        (window.isVectorized && gainsByRowMode(window)) || window.replacement().isPresent(),
        "our window cannot run here, and row mode is no better");
  }

  @Override
  public final void apply(Window window, Vertex vertex) {
    window.replacement().orElse(vertex::runInRowMode).run();
  }
}
