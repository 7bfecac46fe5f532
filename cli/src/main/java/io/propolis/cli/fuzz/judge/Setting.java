package io.propolis.cli.fuzz.judge;

/** A departure from Hive's default settings, and how many trials in a hundred make it. */
public enum Setting {
  NO_VECTORIZATION("hive.vectorized.execution.enabled", "false", 40),
  NO_MAP_JOINS("hive.auto.convert.join", "false", 40),
  NO_MAP_SIDE_AGGREGATION("hive.map.aggr", "false", 4),
  NO_SHARED_WORK("hive.optimize.shared.work", "false", 4),
  NO_ANTI_JOINS("hive.auto.convert.anti.join", "false", 4),
  NO_CBO("hive.cbo.enable", "false", 0),
  NO_CONSTRAINTS("hive.optimize.constraints.join", "false", 4),
  NO_POINT_LOOKUP("hive.optimize.point.lookup", "false", 3),
  NO_PUSH_DOWN("hive.optimize.ppd", "false", 2),
  NO_DYNAMIC_PRUNING("hive.tez.dynamic.partition.pruning", "false", 3),
  NO_SHUFFLE_MERGING("hive.optimize.reducededuplication", "false", 3),
  NO_FETCH_TASK("hive.fetch.task.conversion", "none", 4),
  NO_COLUMN_STATISTICS("hive.stats.fetch.column.stats", "false", 3),
  NO_DIRECT_INSERT("hive.acid.direct.insert.enabled", "false", 8),
  KEEP_IN_LISTS("hive.optimize.transform.in.maxnodes", "1", 12),
  STRICT_PRODUCTS("hive.strict.checks.cartesian.product", "true", 5),
  STRICT_PARTITIONS("hive.strict.checks.no.partition.filter", "true", 2),
  STRICT_ORDER("hive.strict.checks.orderby.no.limit", "true", 3),
  LAX_TYPES("hive.strict.checks.type.safety", "false", 4),
  FALLBACK_WITHOUT_CBO("hive.cbo.fallback.strategy", "ALWAYS", 3),
  DYNAMIC_HASH_JOINS("hive.optimize.dynamic.partition.hashjoin", "true", 3),
  SORTED_PARTITIONS("hive.optimize.sort.dynamic.partition.threshold", "1", 10),
  MERGED_FILES("hive.merge.tezfiles", "true", 5),
  SEVERAL_REDUCERS("mapreduce.job.reduces", "3", 10),
  /** So that our operators spill, and Hive's flush. */
  TINY_HASH_TABLES("hive.map.aggr.hash.percentmemory", "0.00000001", 10),
  FALSE_ESTIMATES(FalseEstimates.SETTING, "true", 30),
  /** Hive's default, from which the fuzzer's session departs to save a vertex. */
  GATHER_COLUMN_STATISTICS("hive.stats.column.autogather", "true", 25);

  private final String key;
  private final String value;
  private final int chance;

  Setting(String key, String value, int chance) {
    this.key = key;
    this.value = value;
    this.chance = chance;
  }

  public String key() {
    return key;
  }

  public String value() {
    return value;
  }

  public int chance() {
    return chance;
  }
}
