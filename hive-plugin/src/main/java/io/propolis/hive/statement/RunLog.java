package io.propolis.hive.statement;

import io.propolis.exec.repair.Corrections;
import io.propolis.report.OperatorLog;
import io.propolis.report.RuleMetrics;
import io.propolis.report.RunReport;
import io.propolis.weave.JoinPoint;
import io.propolis.weave.Patch;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import net.bytebuddy.asm.Advice;
import org.apache.hadoop.hive.ql.Driver;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.jspecify.annotations.Nullable;

/**
 * Follows a statement from its compilation to the end of its run, and then reports what the run
 * took and which values the repairs corrected.
 *
 * <p>Hive's hooks would not do: the last of them runs before the {@code FetchTask}, which computes
 * all the rows of a statement that needs no Tez job.
 */
public final class RunLog implements Patch {
  /** No report leads back to its driver, so one that is never run goes with it. */
  private static final Map<Driver, RunReport> COMPILED =
      Collections.synchronizedMap(new WeakHashMap<>());

  @Override
  public List<JoinPoint> joinPoints() {
    return Arrays.asList(
        JoinPoint.ql("Driver", "execute", Execute.class).atRunTime(),
        JoinPoint.ql("Driver", "runInternal", Run.class).atRunTime());
  }

  /** Takes the report to complete when the driver runs, or null if there is to be none. */
  static void compiled(Driver driver, @Nullable RunReport report) {
    RunReport earlier = report == null ? COMPILED.remove(driver) : COMPILED.put(driver, report);
    if (report != null && earlier != null) {
      report.continueFrom(earlier);
    }
  }

  /** The driver has its locks, and starts the tasks. */
  public static void starting(Driver driver) {
    RunReport report = COMPILED.get(driver);
    if (report != null) {
      Corrections.takeFetched();
      report.start();
    }
  }

  /** The tasks have ended, and the driver has not yet let go of its plan. */
  public static void tasksEnded(Driver driver) {
    RunReport report = COMPILED.get(driver);
    if (report != null && driver.getPlan() != null) {
      report.count(driver.getPlan(), driver.getConf());
    }
  }

  /** A failed run keeps its report, so that the time of a second try is added to it. */
  public static void ended(Driver driver, boolean failed) {
    RunReport report = failed ? COMPILED.get(driver) : COMPILED.remove(driver);
    if (report != null && report.end(failed, Corrections.takeFetched())) {
      report
          .corrections()
          .forEach(
              (repair, values) ->
                  SessionState.getConsole()
                      .printInfo("Propolis: " + repair + " corrected " + values + " values"));
      RuleMetrics.count(report);
      OperatorLog.ran(report);
    }
  }

  // A statement that has run must not fail over its bookkeeping, hence the suppression.
  static final class Execute {
    @Advice.OnMethodEnter(suppress = Throwable.class)
    static void enter(@Advice.This Driver driver) {
      starting(driver);
    }

    @Advice.OnMethodExit(suppress = Throwable.class, onThrowable = Throwable.class)
    static void exit(@Advice.This Driver driver) {
      tasksEnded(driver);
    }
  }

  static final class Run {
    @Advice.OnMethodExit(suppress = Throwable.class, onThrowable = Throwable.class)
    static void exit(@Advice.This Driver driver, @Advice.Thrown @Nullable Throwable failure) {
      ended(driver, failure != null);
    }
  }
}
