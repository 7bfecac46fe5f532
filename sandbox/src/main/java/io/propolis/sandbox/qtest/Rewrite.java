package io.propolis.sandbox.qtest;

import io.propolis.sandbox.hive.Explain;
import io.propolis.sandbox.hive.StatementException;
import io.propolis.sandbox.io.InputException;
import io.propolis.sandbox.rows.Rows;
import io.propolis.sandbox.script.Statement;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.commons.lang3.StringUtils;

/**
 * A statement that ran with every rule forced, and that stock Hive must now run too.
 *
 * @param sql what ran: the statement, or the query that it explains
 * @param report what changed its plan
 */
record Rewrite(Statement statement, String sql, Explain report, Outcome forced) {
  /** Rows, or else the reason that there are none. */
  record Outcome(Rows rows, Optional<String> failure) {
    static Outcome of(Supplier<Rows> execution) {
      try {
        return new Outcome(execution.get(), Optional.empty());
      } catch (StatementException | InputException e) {
        String message = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
        return new Outcome(Rows.NONE, Optional.of(StringUtils.abbreviate(message, 400)));
      }
    }
  }
}
