package io.propolis.api;

import java.util.Collections;
import java.util.List;

/**
 * Offers passes to the {@link Registry}. List the implementing class in {@code
 * META-INF/services/io.propolis.api.PassProvider}, and put its jar beside Propolis.
 */
public interface PassProvider {
  /** Lists the passes. Called once, when the server starts planning. */
  List<Pass> passes();

  /** Lists guards on Hive's own rules. */
  default List<RuleGuard> guards() {
    return Collections.emptyList();
  }

  /** Lists rules that choose how the vertices of a Tez plan run, in the order in which they run. */
  default List<PhysicalRule<?>> physicalRules() {
    return Collections.emptyList();
  }
}
