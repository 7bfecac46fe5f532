package io.propolis.rules.repair.window;

import org.apache.hadoop.hive.ql.exec.PTFOperator;
import io.propolis.rules.common.WindowOperators;

/**
 * Keeps a partition together whose key is a FLOAT or DOUBLE. Hive's shuffle parts -0.0 from 0.0,
 * and its vectorized window takes no two NaNs for the same key.
 */
public final class RepairWindowPartitions extends WindowRepair {
  /** Creates the rule. */
  public RepairWindowPartitions() {
    super("Keeps -0.0 with 0.0, and NaN with NaN, in one partition of a window");
  }

  @Override
  boolean defeatsVectorizer(PTFOperator window) {
    return WindowOperators.partitionKeys(window).stream()
        .anyMatch(WindowOperators::isFloatingPoint);
  }

  @Override
  boolean defeatsRowMode(PTFOperator window) {
    return defeatsVectorizer(window);
  }
}
