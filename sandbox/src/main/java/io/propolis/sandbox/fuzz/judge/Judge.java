package io.propolis.sandbox.fuzz.judge;

import io.propolis.sandbox.fuzz.judge.Verdict.Kind;
import io.propolis.sandbox.fuzz.sql.Query;
import io.propolis.sandbox.hive.StatementException;
import io.propolis.sandbox.rows.RowComparison;
import io.propolis.sandbox.rows.RowDifference;
import io.propolis.sandbox.rows.Rows;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Runs a trial with and without the plugin, and decides who is at fault if the results differ. */
public final class Judge {
  private final Engine hive;
  private final Arbiter arbiter;
  private final List<String> repairs;

  /** The runs of the latest query, which several verdicts may need. */
  private final Map<Trial, Result> results = new HashMap<>();

  /** Rows, or else an error. */
  private record Result(Query query, Optional<Rows> rows, String error) {
    /** Compares two runs on Hive as text, so that a changed scale or padding counts. */
    boolean sameAs(Result other) {
      return rows.isPresent() && other.rows.isPresent() && differenceFrom(other).isEmpty();
    }

    RowDifference differenceFrom(Result expected) {
      return RowComparison.asMultisets(expected.rows.orElseThrow(), rows.orElseThrow());
    }

    boolean gives(Rows right) {
      return rows.isPresent() && differenceFrom(right).isEmpty();
    }

    RowDifference differenceFrom(Rows right) {
      return RowComparison.asMultisets(right, Canonical.rows(query, rows.orElseThrow().rows()));
    }
  }

  public Judge(Engine hive, Arbiter arbiter, List<String> repairs) {
    this.hive = hive;
    this.arbiter = arbiter;
    this.repairs = repairs;
  }

  /** Returns the rules that change the trial's plan, or nothing if it does not compile. */
  public Optional<List<String>> rulesActing(Trial trial) {
    try {
      return Optional.of(hive.explain(trial).acted());
    } catch (StatementException e) {
      return Optional.empty();
    }
  }

  /**
   * Executes the trial, and as many variants as it takes to place a difference.
   *
   * @param acting what {@link #rulesActing} gave
   */
  public Verdict judge(Trial trial, Optional<List<String>> acting) {
    if (acting.isEmpty() && rulesActing(trial.onStockHive()).isEmpty()) {
      return new Verdict(Kind.STOCK_FAILS, "");
    }
    boolean planChanged = acting.map(rules -> !rules.isEmpty()).orElse(true);
    Result stock = run(trial.onStockHive());
    Result plugin = planChanged ? run(trial) : stock;
    if (plugin.rows.isEmpty()) {
      return stock.rows.isEmpty()
          ? new Verdict(Kind.STOCK_FAILS, stock.error)
          : new Verdict(Kind.FAILS, plugin.error);
    }
    Optional<Rows> right = arbiter.rightRows(trial);
    boolean repaired = acting.orElse(List.of()).stream().anyMatch(repairs::contains);
    if (stock.rows.isEmpty()) {
      return right.isEmpty() || plugin.gives(right.get())
          ? new Verdict(
              repaired && right.isPresent() ? Kind.REPAIRED : Kind.STOCK_FAILS, stock.error)
          : new Verdict(Kind.UNDECIDED, against(right.get(), plugin) + "\n" + stock.error);
    }

    return right.isPresent()
        ? withArbiter(trial, stock, plugin, right.get(), repaired)
        : withoutArbiter(trial, stock, plugin);
  }

  /** Tells, in at most one run, whether DuckDB can rule on the trial and agrees with its rows. */
  public boolean isConfirmed(Trial trial) {
    return arbiter.rightRows(trial).map(right -> run(trial).gives(right)).orElse(false);
  }

  /** Tells, in one run, whether Hive differs from DuckDB even with the trial's repairs. */
  public boolean hiveIsWrong(Trial trial) {
    Optional<Rows> right = arbiter.rightRows(trial);
    if (right.isEmpty()) {
      return false;
    }
    Result result = run(repairsOnly(trial));
    return result.rows.isPresent() && !result.gives(right.get());
  }

  private Verdict withArbiter(
      Trial trial, Result stock, Result plugin, Rows right, boolean repaired) {
    if (stock.gives(right)) {
      return plugin.sameAs(stock) ? new Verdict(Kind.SAME_ROWS, "") : wrongRows(stock, plugin);
    }
    if (plugin.gives(right) && repaired) {
      return new Verdict(Kind.REPAIRED, "");
    }
    Trial unrewritten = repaired ? repairsOnly(trial) : trial.onStockHive();
    if (plugin.gives(right) || plugin.sameAs(stock)) {
      return hiveFault(unrewritten, right, stock);
    }
    Result baseline = run(unrewritten);
    if (baseline.gives(right)) {
      return wrongRows(baseline, plugin);
    }
    if (run(trial.onPlainRuntime()).gives(right) || (repaired && plugin.sameAs(baseline))) {
      return hiveFault(unrewritten, right, stock);
    }
    return new Verdict(Kind.UNDECIDED, against(right, plugin));
  }

  private Verdict hiveFault(Trial unrewritten, Rows right, Result stock) {
    String evidence = "DuckDB (-) against stock Hive (+): " + stock.differenceFrom(right);
    Trial plain = unrewritten.onPlainRuntime();
    if (run(plain).gives(right)) {
      return new Verdict(Kind.HIVE_RUNTIME, evidence);
    }
    boolean optimizer = run(plain.onStockHive().without(Feature.CBO)).gives(right);
    return new Verdict(optimizer ? Kind.HIVE_OPTIMIZER : Kind.HIVE_OTHER, evidence);
  }

  /**
   * Hive with the repairs is right here, unless it contradicts itself in the plugin's favour. That
   * holds even if none acted, since a rewrite may have taken away what they would have repaired.
   */
  private Verdict withoutArbiter(Trial trial, Result stock, Result plugin) {
    if (plugin.sameAs(stock)) {
      return new Verdict(Kind.SAME_ROWS, "");
    }
    Trial unrewritten = repairsOnly(trial);
    Result baseline = run(unrewritten);
    if (plugin.sameAs(baseline)) {
      return new Verdict(Kind.REPAIRED, "");
    }
    if (baseline.rows.isEmpty()) {
      return new Verdict(Kind.UNDECIDED, baseline.error);
    }
    Verdict difference = wrongRows(baseline, plugin);
    Result plain = run(unrewritten.onPlainRuntime());
    if (plain.sameAs(run(trial.onPlainRuntime()))) {
      if (!plain.sameAs(baseline)) {
        return new Verdict(Kind.HIVE_RUNTIME, difference.evidence());
      }
      // Vectorized and row operators disagree on NaN and overflow, and any new plan may swap them.
      return trial.readsExtremeValues()
          ? new Verdict(Kind.EXTREME_VALUES, difference.evidence())
          : difference;
    }
    return plugin.sameAs(run(trial.onStockHive().onPlainRuntime().without(Feature.CBO)))
        ? new Verdict(Kind.HIVE_OPTIMIZER, difference.evidence())
        : difference;
  }

  private static Verdict wrongRows(Result expected, Result plugin) {
    return new Verdict(
        Kind.WRONG_ROWS, "Hive (-) against the plugin (+): " + plugin.differenceFrom(expected));
  }

  private static String against(Rows right, Result plugin) {
    return "DuckDB (-) against the plugin (+): " + plugin.differenceFrom(right);
  }

  private Trial repairsOnly(Trial trial) {
    return trial.withRules(trial.rules().stream().filter(repairs::contains).toList());
  }

  private Result run(Trial trial) {
    results.keySet().removeIf(earlier -> !earlier.query().equals(trial.query()));
    return results.computeIfAbsent(trial, this::execute);
  }

  private Result execute(Trial trial) {
    try {
      return new Result(trial.query(), Optional.of(hive.run(trial)), "");
    } catch (StatementException e) {
      return new Result(trial.query(), Optional.empty(), String.valueOf(e.getMessage()));
    }
  }
}
