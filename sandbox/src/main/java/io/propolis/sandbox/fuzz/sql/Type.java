package io.propolis.sandbox.fuzz.sql;

/** The type of a column or an expression. Both dialects accept the same type names. */
public enum Type {
  BOOLEAN("BOOLEAN", Family.TRUTH),
  SMALLINT("SMALLINT", Family.NUMBER),
  INT("INT", Family.NUMBER),
  BIGINT("BIGINT", Family.NUMBER),
  DECIMAL("DECIMAL(7,2)", Family.NUMBER),
  DOUBLE("DOUBLE", Family.NUMBER),
  STRING("STRING", Family.TEXT),
  VARCHAR("VARCHAR(6)", Family.TEXT),
  CHAR("CHAR(4)", Family.TEXT),
  DATE("DATE", Family.TIME),
  TIMESTAMP("TIMESTAMP", Family.TIME),
  /** Built by expressions only; never stored, compared or returned. */
  ARRAY("ARRAY", Family.COLLECTION);

  /** Types of one family compare with each other, and do so alike in both engines. */
  public enum Family {
    TRUTH,
    NUMBER,
    TEXT,
    TIME,
    COLLECTION
  }

  private final String sql;
  private final Family family;

  Type(String sql, Family family) {
    this.sql = sql;
    this.family = family;
  }

  public String sql() {
    return sql;
  }

  public Family family() {
    return family;
  }

  public boolean isInteger() {
    return this == SMALLINT || this == INT || this == BIGINT;
  }
}
