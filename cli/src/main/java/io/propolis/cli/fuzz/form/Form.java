package io.propolis.cli.fuzz.form;

import io.propolis.cli.fuzz.sql.Query;
import io.propolis.sandbox.rows.Row;
import java.util.List;
import java.util.stream.Stream;

/** The kind of statement that a query is part of: a plain SELECT, an INSERT, a MERGE and so on. */
public interface Form {
  /** Names the kind, for the figures of a run. */
  String label();

  /**
   * Returns the statements, apart from those for the query's tables and views.
   *
   * @param run a number that the session has not used before
   */
  Steps steps(Query query, int run);

  /** Tells whether the query can stand in this form. */
  boolean fits(Query query);

  default boolean isWrite() {
    return true;
  }

  default boolean isTransactional() {
    return false;
  }

  /** Returns the rows that must be read back, given those of the query, in canonical spelling. */
  default List<Row> expected(Query query, List<Row> rows) {
    return rows;
  }

  /** Tells whether the statement must fail on one of these rows of the query. */
  default boolean refuses(Query query, List<Row> rows) {
    return false;
  }

  /** Returns the forms that are one step plainer. */
  default Stream<Form> simpler() {
    return Stream.empty();
  }
}
