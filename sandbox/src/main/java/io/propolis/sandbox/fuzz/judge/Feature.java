package io.propolis.sandbox.fuzz.judge;

/** A feature of Hive that is on by default, and that a trial may switch off. */
public enum Feature {
  VECTORIZATION("hive.vectorized.execution.enabled"),
  MAP_JOINS("hive.auto.convert.join"),
  MAP_SIDE_AGGREGATION("hive.map.aggr"),
  SHARED_WORK("hive.optimize.shared.work"),
  ANTI_JOINS("hive.auto.convert.anti.join"),
  CBO("hive.cbo.enable");

  private final String key;

  Feature(String key) {
    this.key = key;
  }

  public String key() {
    return key;
  }
}
