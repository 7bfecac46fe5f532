package io.propolis.api;

import java.util.Collections;
import java.util.List;

/**
 * Offers passes to the {@link Registry}. List the implementing class in {@code
 * META-INF/services/io.propolis.api.PassProvider}, and put its jar beside Propolis.
 */
public interface PassProvider {
  /**
   * Lists the passes. Called once, when the server starts planning.
   *
   * @return the passes
   */
  List<Pass> passes();

  /**
   * Lists guards on Hive's own rules.
   *
   * @return the guards; by default none
   */
  default List<RuleGuard> guards() {
    return Collections.emptyList();
  }

  /**
   * Lists rules that choose how the vertices of a Tez plan run.
   *
   * @return the rules, in the order in which they see a vertex; by default none
   */
  default List<PhysicalRule<?>> physicalRules() {
    return Collections.emptyList();
  }
}
