package io.propolis.cli.tpcds;

import java.util.List;
import java.util.Locale;

/** The forms in which the TPC-DS schema can be opened, each in a database of its own. */
public enum Variant {
  /** As ORC, with table and column statistics. */
  STANDARD,
  /** The same with the fact tables partitioned by month. */
  PARTITIONED,
  /** The files of {@link #STANDARD} with row counts and sizes alone. */
  NO_COLUMN_STATISTICS,
  /** The files of {@link #STANDARD} as a loader leaves them: never analyzed. */
  NO_STATISTICS,
  /** The same rows as Parquet, never analyzed. */
  NO_STATISTICS_PARQUET,
  /** No data, and the statistics of scale 1. For planning only. */
  EMPTY_SCALE_1,
  /** No data, and statistics extrapolated to scale 10,000. For planning only. */
  EMPTY_SCALE_10000;

  public boolean hasData() {
    return this != EMPTY_SCALE_1 && this != EMPTY_SCALE_10000;
  }

  boolean isAnalyzed() {
    return this != NO_STATISTICS && this != NO_STATISTICS_PARQUET;
  }

  public String database() {
    return database("tpcds");
  }

  String database(String benchmark) {
    return this == STANDARD ? benchmark : benchmark + "_" + name().toLowerCase(Locale.ROOT);
  }

  /** Returns the part of what ANALYZE found that this variant has. */
  List<TableFacts> keep(List<TableFacts> facts) {
    return this == NO_COLUMN_STATISTICS
        ? facts.stream().map(TableFacts::withoutColumns).toList()
        : facts;
  }

  Layout layout() {
    return this == PARTITIONED ? Layout.MONTHLY : Layout.FLAT;
  }

  /** The name on the command line. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
