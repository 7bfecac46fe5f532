package io.propolis.cli.fuzz.sql;

/** The type of a column or an expression. */
public enum Type {
  BOOLEAN("BOOLEAN", Family.TRUTH),
  SMALLINT("SMALLINT", Family.NUMBER),
  INT("INT", Family.NUMBER),
  BIGINT("BIGINT", Family.NUMBER),
  DECIMAL("DECIMAL(7,2)", Family.NUMBER),
  /** Holds every BIGINT, which a DOUBLE does not. */
  WIDE_DECIMAL("DECIMAL(20,0)", Family.NUMBER),
  DOUBLE("DOUBLE", Family.NUMBER),
  STRING("STRING", Family.TEXT),
  VARCHAR("VARCHAR(6)", Family.TEXT),
  CHAR("CHAR(4)", Family.TEXT),
  DATE("DATE", Family.TIME),
  TIMESTAMP("TIMESTAMP", Family.TIME),
  /** All in one time zone, so DuckDB needs none. */
  ZONED("TIMESTAMP WITH LOCAL TIME ZONE", "TIMESTAMP", Family.INSTANT),
  /** Holds only letters, so DuckDB's text compares and prints as it does. */
  BINARY("BINARY", "VARCHAR", Family.BYTES),
  INT_ARRAY("ARRAY<INT>", "INT[]", Family.COLLECTION),
  STRING_ARRAY("ARRAY<STRING>", "VARCHAR[]", Family.COLLECTION),
  BINARY_ARRAY("ARRAY<BINARY>", "VARCHAR[]", Family.COLLECTION),
  MAP("MAP<STRING,INT>", "MAP(VARCHAR, INT)", Family.COLLECTION),
  STRUCT("STRUCT<x:INT,y:INT>", "STRUCT(x INT, y INT)", Family.COLLECTION),
  /** An array of any type, built by an expression; never stored, compared or returned. */
  ARRAY("ARRAY", Family.COLLECTION);

  /** Types of one family, but for collections, compare with each other alike in both engines. */
  public enum Family {
    TRUTH,
    NUMBER,
    TEXT,
    TIME,
    INSTANT,
    BYTES,
    COLLECTION
  }

  private final String hive;
  private final String duckDb;
  private final Family family;

  Type(String bothDialects, Family family) {
    this(bothDialects, bothDialects, family);
  }

  Type(String hive, String duckDb, Family family) {
    this.hive = hive;
    this.duckDb = duckDb;
    this.family = family;
  }

  /** Returns Hive's name, which for numbers, text and times is also DuckDB's. */
  public String sql() {
    return hive;
  }

  public String sql(Dialect dialect) {
    return dialect.choose(hive, duckDb);
  }

  public Family family() {
    return family;
  }

  public boolean isInteger() {
    return this == SMALLINT || this == INT || this == BIGINT;
  }

  public boolean isCollection() {
    return family == Family.COLLECTION;
  }

  public boolean isStoredArray() {
    return this == INT_ARRAY || this == STRING_ARRAY || this == BINARY_ARRAY;
  }

  /** Returns the type of a stored collection's elements, values or fields. */
  public Type element() {
    return switch (this) {
      case INT_ARRAY, MAP, STRUCT -> INT;
      case STRING_ARRAY -> STRING;
      case BINARY_ARRAY -> BINARY;
      default -> throw new IllegalStateException(this + " is not a stored collection");
    };
  }
}
