package io.propolis.hive.statement;

import io.propolis.exec.repair.Corrections;
import io.propolis.report.OperatorLog;
import io.propolis.report.RuleMetrics;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.hive.ql.Driver;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.exec.tez.TezTask;
import org.apache.hadoop.hive.ql.hooks.QueryLifeTimeHook;
import org.apache.hadoop.hive.ql.hooks.QueryLifeTimeHookContext;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.jspecify.annotations.Nullable;

/** Reports, after a statement has run, the values that its {@link ValueRepair}s have corrected. */
final class CorrectedValues implements QueryLifeTimeHook {
  private final Driver driver;
  private @Nullable String fingerprint;
  private boolean isLogged;

  CorrectedValues(Driver driver) {
    this.driver = driver;
  }

  @Override
  public void beforeCompile(QueryLifeTimeHookContext context) {}

  @Override
  public void afterCompile(QueryLifeTimeHookContext context, boolean hasError) {
    Optional<Statement> guarded = Statement.current().filter(Statement::isGuarded);
    fingerprint = guarded.map(Statement::fingerprint).orElse(null);
    isLogged = guarded.filter(it -> it.settings().isLogged()).isPresent();
  }

  @Override
  public void beforeExecution(QueryLifeTimeHookContext context) {
    Corrections.takeFetched();
  }

  @Override
  public void afterExecution(QueryLifeTimeHookContext context, boolean hasError) {
    Map<String, Long> counts = Corrections.takeFetched();
    if (fingerprint == null || hasError) {
      return;
    }
    for (TezTask task : Utilities.getTezTasks(driver.getPlan().getRootTasks())) {
      if (task.getTezCounters() != null) {
        task.getTezCounters()
            .getGroup(Corrections.GROUP)
            .forEach(it -> counts.merge(it.getName(), it.getValue(), Long::sum));
      }
    }
    counts.forEach(
        (repair, values) ->
            SessionState.getConsole()
                .printInfo(String.format("Propolis: %s corrected %d values", repair, values)));
    RuleMetrics.corrected(counts);
    if (isLogged && !counts.isEmpty()) {
      OperatorLog.corrected(driver.getPlan().getQueryId(), fingerprint, counts.keySet());
    }
  }
}
