package io.propolis.cli.fuzz.judge;

import io.propolis.cli.fuzz.form.Fetch;
import io.propolis.cli.fuzz.judge.Verdict.Blame;
import io.propolis.cli.fuzz.judge.Verdict.Kind;
import io.propolis.sandbox.hive.Explain;
import io.propolis.sandbox.hive.StatementException;
import io.propolis.sandbox.rows.Rows;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Runs a trial with and without the plugin, and decides who is at fault if the results differ. That
 * a repair acted excuses nothing: its rows need the word of DuckDB, or of Hive without CBO.
 */
public final class Judge {
  private final Engine hive;
  private final Arbiter arbiter;
  private final List<String> repairs;

  /** The runs of the latest query, which several verdicts may need. */
  private final Map<Trial, Result> results = new HashMap<>();

  public Judge(Engine hive, Arbiter arbiter, List<String> repairs) {
    this.hive = hive;
    this.arbiter = arbiter;
    this.repairs = repairs;
  }

  /**
   * Returns the rules that change the trial's plan or check its values, or nothing if it does not
   * compile.
   */
  public Optional<List<String>> rulesActing(Trial trial) {
    try {
      Explain report = hive.explain(trial);
      return Optional.of(
          Stream.concat(report.acted().stream(), report.checksValues().stream()).toList());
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
    boolean repaired = acting.orElse(List.of()).stream().anyMatch(repairs::contains);
    if (plugin.failed() && stock.failed()) {
      return new Verdict(Kind.STOCK_FAILS, stock.error());
    }
    if (plugin.failed()) {
      boolean rightly = repaired && plugin.brokeConstraint() && arbiter.mustFail(trial);
      return new Verdict(rightly ? Kind.REPAIRED : Kind.FAILS, plugin.error());
    }
    Verdict verdict = onRows(trial, stock, plugin, repaired);
    return verdict.kind().blame() == Blame.PLUGIN
        ? verdict
        : plugin.departureFrom(stock).orElse(verdict);
  }

  /**
   * Tells, in at most one run, whether the trial is a plain query whose rows DuckDB confirms, and
   * whose columns are stock Hive's.
   */
  public boolean isConfirmed(Trial trial) {
    if (!(trial.form() instanceof Fetch)
        || !arbiter.rightRows(trial).map(right -> run(trial).gives(right)).orElse(false)) {
      return false;
    }
    try {
      return hive.columns(trial.onStockHive()).equals(run(trial).rows().columns());
    } catch (StatementException stockFails) {
      return true;
    }
  }

  /** Tells, in one run, whether Hive differs from DuckDB even with the trial's repairs. */
  public boolean hiveIsWrong(Trial trial) {
    Optional<Rows> right = arbiter.rightRows(trial);
    if (right.isEmpty()) {
      return false;
    }
    Result result = run(repairsOnly(trial));
    return !result.failed() && !result.gives(right.get());
  }

  private Verdict onRows(Trial trial, Result stock, Result plugin, boolean repaired) {
    Optional<Rows> right = arbiter.rightRows(trial);
    if (stock.failed()) {
      if (right.isPresent() && !plugin.gives(right.get())) {
        return new Verdict(
            Kind.WRONG_ROWS, against(right.get(), plugin) + "\nStock Hive: " + stock.error());
      }
      return hasWitness(trial, plugin)
          ? new Verdict(repaired ? Kind.REPAIRED : Kind.STOCK_FAILS, stock.error())
          : new Verdict(
              Kind.UNDECIDED, "Nothing confirms the plugin's rows. Stock Hive: " + stock.error());
    }
    return right.isPresent()
        ? withArbiter(trial, stock, plugin, right.get(), repaired)
        : withoutArbiter(trial, stock, plugin);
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
    return run(trial.onPlainRuntime()).gives(right)
        ? hiveFault(unrewritten, right, stock)
        : new Verdict(Kind.UNDECIDED, against(right, plugin));
  }

  private Verdict hiveFault(Trial unrewritten, Rows right, Result stock) {
    String evidence = "DuckDB (-) against stock Hive (+): " + stock.differenceFrom(right);
    if (run(unrewritten.onPlainRuntime()).gives(right)) {
      return new Verdict(Kind.HIVE_RUNTIME, evidence);
    }
    return new Verdict(
        withoutCbo(unrewritten).gives(right) ? Kind.HIVE_OPTIMIZER : Kind.HIVE_OTHER, evidence);
  }

  /**
   * Hive with the repairs is the measure of a rewrite here, unless it contradicts itself in the
   * plugin's favour. That holds even if none acted, since a rewrite may have taken away what they
   * would have repaired.
   */
  private Verdict withoutArbiter(Trial trial, Result stock, Result plugin) {
    if (plugin.sameAs(stock)) {
      return new Verdict(Kind.SAME_ROWS, "");
    }
    Trial unrewritten = repairsOnly(trial);
    Result baseline = run(unrewritten);
    if (plugin.sameAs(baseline)) {
      return onRepair(trial, stock, plugin);
    }
    if (baseline.failed()) {
      return new Verdict(Kind.UNDECIDED, baseline.error());
    }
    Verdict difference = wrongRows(baseline, plugin);
    Result plain = run(unrewritten.onPlainRuntime());
    if (plain.sameAs(run(trial.onPlainRuntime()))) {
      return onChangeOfMode(trial, plugin, plain, difference);
    }
    return plugin.sameAs(withoutCbo(trial))
        ? new Verdict(Kind.HIVE_OPTIMIZER, difference.evidence())
        : difference;
  }

  /**
   * The rewrite is right on the plain runtime, so its plan has run into a difference between Hive's
   * operators. That is a fault of the plugin's, unless its rows are the right ones.
   */
  private Verdict onChangeOfMode(Trial trial, Result plugin, Result plain, Verdict difference) {
    if (arbiter.likelyRows(trial).filter(plugin::gives).isPresent()) {
      return new Verdict(Kind.HIVE_RUNTIME, difference.evidence());
    }
    return plugin.sameAs(plain)
        ? new Verdict(Kind.CHANGED_MODE, difference.evidence())
        : difference;
  }

  /** The repairs have changed the rows, and DuckDB's opinion does not bind. */
  private Verdict onRepair(Trial trial, Result stock, Result plugin) {
    if (hasWitness(trial, plugin)) {
      return new Verdict(Kind.REPAIRED, "");
    }
    Verdict difference = wrongRows(stock, plugin);
    if (arbiter.likelyRows(trial).filter(stock::gives).isEmpty()) {
      return new Verdict(Kind.UNDECIDED, difference.evidence());
    }
    return trial.readsExtremeValues() && run(trial.onPlainRuntime()).sameAs(stock)
        ? new Verdict(Kind.CHANGED_MODE, difference.evidence())
        : difference;
  }

  /** Tells whether something that owes nothing to the plugin gives the same rows. */
  private boolean hasWitness(Trial trial, Result plugin) {
    return arbiter.likelyRows(trial).filter(plugin::gives).isPresent()
        || plugin.sameAs(run(trial.onStockHive().onPlainRuntime()))
        || plugin.sameAs(withoutCbo(trial));
  }

  private Result withoutCbo(Trial trial) {
    return run(trial.onStockHive().onPlainRuntime().with(Setting.NO_CBO));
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
