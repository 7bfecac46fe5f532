package io.propolis.api.plan;

import java.util.Arrays;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.TableScanOperator;

/** What Propolis can run by operators of its own, at a fraction of Hive's cost. */
public enum OwnOperator {
  GROUPING("AggregateInBuckets"),
  SHUFFLE_JOIN("JoinInBuckets"),
  MAP_JOIN("JoinByFlatTable"),
  WINDOW("WindowInBuckets"),

  NESTED_READER("ReadNestedParquet"),
  /** Spreading a hot key of the {@link #SHUFFLE_JOIN} over several reducers. */
  SPLITTING("SplitSkewedPartitions");

  /**
   * A table that feeds the operator must have so many rows, by Hive's estimate. Hive handles fewer
   * in about the time that it takes to ship and load our classes.
   */
  private static final long MIN_ROWS = 100_000;

  private final String rule;

  OwnOperator(String rule) {
    this.rule = rule;
  }

  /** Finds the one that a rule plants. */
  public static Optional<OwnOperator> plantedBy(String rule) {
    return Arrays.stream(values()).filter(it -> it.rule.equals(rule)).findFirst();
  }

  /** Returns whether tasks run in Tez's containers, which can load a statement's jars. */
  public static boolean canRun(Configuration conf) {
    return "tez".equalsIgnoreCase(conf.get("hive.execution.engine"))
        && !"llap".equalsIgnoreCase(conf.get("hive.execution.mode"));
  }

  /** Returns whether an operator scans a table that is large enough for ours to pay. */
  public static boolean isLargeScan(Operator<?> operator) {
    return operator instanceof TableScanOperator
        && operator.getStatistics() != null
        && isMany((double) operator.getStatistics().getNumRows());
  }

  /** Returns whether so many rows repay ours. */
  public static boolean isMany(double rows) {
    return rows >= MIN_ROWS;
  }
}
