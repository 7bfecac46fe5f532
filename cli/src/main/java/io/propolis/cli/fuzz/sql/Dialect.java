package io.propolis.cli.fuzz.sql;

/** The two engines that a generated statement is written for. */
public enum Dialect {
  HIVE,
  DUCKDB;

  /** Returns the spelling that belongs to this dialect. */
  public String choose(String hive, String duckDb) {
    return this == HIVE ? hive : duckDb;
  }
}
