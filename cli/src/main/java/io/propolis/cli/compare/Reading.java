package io.propolis.cli.compare;

import io.propolis.cli.measure.Mode;
import io.propolis.sandbox.hive.HiveSession;
import io.propolis.sandbox.hive.StatementException;
import io.propolis.sandbox.rows.Column;
import io.propolis.sandbox.rows.RowComparison;
import io.propolis.sandbox.rows.Rows;
import java.util.List;

/**
 * How a query's result is got for comparison: row by row, or as a {@link Checksum}.
 *
 * @param summed the result's columns for a checksum; none to fetch the rows
 */
record Reading(Query query, List<Column> summed) {
  /** Fetching more would be a large part of the time. */
  static final int MAX_FETCHED = 10_000;

  static Reading fetching(Query query) {
    return new Reading(query, List.of());
  }

  /** Runs the query once, to see whether its result is large. */
  static Reading choose(HiveSession session, Query query) {
    String sizing = query.limitedTo(MAX_FETCHED + 1).sql();
    if (query.limit() <= MAX_FETCHED || Kind.of(sizing) != Kind.READS) {
      return fetching(query);
    }
    try {
      Rows first = Mode.ON.applyTo(session).execute(sizing);
      Reading checksum = new Reading(query, first.columns());
      if (first.size() <= MAX_FETCHED || Kind.of(checksum.sql()) != Kind.READS) {
        return fetching(query);
      }
      // Without CBO, as with TABLESAMPLE, Hive ignores the names that WITH gives to columns.
      Mode.OFF.applyTo(session).explainCbo(checksum.sql());
      return checksum;
    } catch (StatementException e) {
      // If the fault is the query's own, it will show again.
      return fetching(query);
    }
  }

  boolean isChecksum() {
    return !summed.isEmpty();
  }

  String sql() {
    return (isChecksum() ? Checksum.of(query, summed) : query).sql();
  }

  Reading ranked() {
    return new Reading(query.ranked(), summed);
  }

  long count(Rows result) {
    return isChecksum() ? Checksum.count(result) : result.size();
  }

  /** Whether two results are alike, as far as the query fixes them. */
  boolean agree(Rows one, Rows other) {
    return RowComparison.asQueryAllows(sql(), one, other).isEmpty();
  }
}
