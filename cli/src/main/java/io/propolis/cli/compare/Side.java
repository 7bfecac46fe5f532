package io.propolis.cli.compare;

import io.propolis.cli.measure.Timed;
import io.propolis.hive.statement.Fingerprint;
import io.propolis.sandbox.hive.Explain;
import io.propolis.sandbox.hive.HiveSession;
import io.propolis.sandbox.rows.Rows;
import java.util.Collection;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * One way to run a query.
 *
 * @param mode a value of {@code propolis.mode}
 * @param disabled rules that are off for this query, beside those that the session has off
 */
record Side(String mode, List<String> disabled) {
  static final String EXPLAIN_SETTING = "propolis.explain";
  static final Side STOCK = new Side("off", List.of());
  static final Side ON = new Side("on", List.of());

  Side repairsAlone() {
    return new Side("repairs", disabled);
  }

  Side without(Collection<String> rules) {
    return new Side(mode, Stream.concat(disabled.stream(), rules.stream()).toList());
  }

  /** Without fetching, it gives no rows. */
  Timed<Rows> run(HiveSession session, String sql, boolean fetches) {
    session.set(EXPLAIN_SETTING, "summary");
    Supplier<Rows> work =
        () -> {
          if (fetches) {
            return session.execute(sql);
          }
          session.executeUnfetched(sql);
          return Rows.NONE;
        };
    return applied(session, sql, () -> Timed.of(work));
  }

  /** Only the full report names the repairs that check values. */
  Explain explain(HiveSession session, String sql) {
    session.set(EXPLAIN_SETTING, "rules");
    return applied(session, sql, () -> session.explainCbo(sql));
  }

  private <T> T applied(HiveSession session, String sql, Supplier<T> work) {
    session.set("propolis.mode", mode);
    if (disabled.isEmpty()) {
      return work.get();
    }
    String key = "propolis.statement." + Fingerprint.of(sql) + ".rules.disabled";
    session.set(key, String.join(",", disabled));
    try {
      return work.get();
    } finally {
      // RESET alone keeps the value of a key that Hive has no default for.
      session.set(key, "");
      session.execute("RESET " + key);
    }
  }
}
