package io.propolis.server;

/** Two tables, and a query on them that a rule rewrites when it is forced. */
final class Sample {
  static final String RULE = "PushSemiJoinBelowAggregate";

  static final String TABLES =
      """
      CREATE TABLE sales (item INT, amount INT);
      CREATE TABLE wanted (item INT);
      """;

  static final String QUERY =
      "SELECT * FROM (SELECT item, sum(amount) total FROM sales GROUP BY item) t"
          + " WHERE item IN (SELECT item FROM wanted)";

  private Sample() {}
}
