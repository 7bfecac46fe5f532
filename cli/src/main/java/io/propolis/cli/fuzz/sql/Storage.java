package io.propolis.cli.fuzz.sql;

/** How Hive stores a table. */
public enum Storage {
  TEXT("STORED AS TEXTFILE"),
  ORC("STORED AS ORC"),
  PARQUET("STORED AS PARQUET"),
  AVRO("STORED AS AVRO"),
  ACID("STORED AS ORC TBLPROPERTIES ('transactional'='true')"),
  INSERT_ONLY(
      "STORED AS ORC TBLPROPERTIES"
          + " ('transactional'='true', 'transactional_properties'='insert_only')");

  private final String clause;

  Storage(String clause) {
    this.clause = clause;
  }

  /** Returns the end of a CREATE TABLE. */
  public String clause() {
    return clause;
  }

  public boolean isTransactional() {
    return this == ACID || this == INSERT_ONLY;
  }

  public boolean holds(Type type) {
    return type != Type.ARRAY && (type != Type.ZONED || this == TEXT);
  }
}
