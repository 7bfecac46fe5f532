package io.propolis.sandbox.plan;

import io.propolis.sandbox.check.GoldenText;
import io.propolis.sandbox.hive.EmbeddedHive;
import io.propolis.sandbox.hive.EmbeddedSession;
import io.propolis.sandbox.hive.Explain;
import io.propolis.sandbox.hive.StatementException;
import io.propolis.sandbox.io.InputException;
import io.propolis.sandbox.qtest.Leftovers;
import io.propolis.sandbox.qtest.Mode;
import io.propolis.sandbox.qtest.QResult;
import io.propolis.sandbox.qtest.QResult.Status;
import io.propolis.sandbox.qtest.QSettings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Runs plan files on the {@link EmbeddedHive}. Their sessions are strict, so a case also fails if a
 * rule changes the row type, keeps firing on its own result, or gives a plan that Hive rejects.
 */
public final class PlanRunner implements AutoCloseable {
  private final Mode mode;
  private final Leftovers shared = new Leftovers();
  private final String sharedTables;

  /** Creates the folder's shared tables. {@link Mode#ROWS_ONLY} ignores the golden text. */
  public PlanRunner(PlanFolder folder, Mode mode) {
    this.mode = mode;
    try (EmbeddedSession session = EmbeddedHive.get().openLeanSession(QSettings.ofDriver())) {
      for (Step step :
          folder.sharedTables().map(it -> PlanFile.read(it).steps()).orElse(List.of())) {
        if (step.isCase()) {
          throw new InputException(step.statement().location() + ": this file is only for tables");
        }
        Setup.run(step.statement(), session);
      }
      sharedTables = String.join(",", session.execute("SHOW TABLES").lines());
    } catch (InputException | StatementException e) {
      shared.remove();
      throw e;
    }
  }

  public QResult run(Path path) {
    List<String> problems = new ArrayList<>();
    try {
      PlanFile file = PlanFile.read(path);
      if (file.steps().stream().noneMatch(Step::isCase)) {
        throw new InputException(path.getFileName() + " has no case");
      }
      List<String> lines = play(file, problems);
      if (mode == Mode.OVERWRITE && !lines.equals(file.lines())) {
        GoldenText.write(path, lines);
        if (problems.isEmpty()) {
          return new QResult(Status.WRITTEN, "");
        }
      }
    } catch (InputException | StatementException e) {
      problems.add(String.valueOf(e.getMessage()));
    }
    return new QResult(
        problems.isEmpty() ? Status.PASSED : Status.FAILED, String.join("\n", problems));
  }

  /** Returns the file's lines with the golden text that the cases give now. */
  private List<String> play(PlanFile file, List<String> problems) {
    List<String> lines = new ArrayList<>(file.lines());
    int shift = 0;
    @Nullable Leftovers own = null;
    try (EmbeddedSession session =
        EmbeddedHive.get().openLeanSession(QSettings.ofStrictDriver(sharedTables))) {
      for (Step step : file.steps()) {
        if (step.expected().exceptThisVersion()) {
          continue;
        }
        if (step.isCase()) {
          List<String> text = check(step, session, problems).orElse(step.golden());
          int start = step.end() + shift;
          lines.subList(start, start + step.golden().size()).clear();
          lines.addAll(start, text);
          int after = start + text.size();
          if (!text.isEmpty() && after < lines.size() && !lines.get(after).isEmpty()) {
            lines.add(after, "");
          }
          shift = lines.size() - file.lines().size();
        } else {
          if (own == null && !step.statement().sql().matches("(?is)(re)?set\\b.*")) {
            own = new Leftovers();
          }
          Setup.run(step.statement(), session);
        }
      }
    } finally {
      if (own != null) {
        own.remove();
      }
    }
    return lines;
  }

  /** Returns the golden text of a case whose directives hold. */
  private Optional<List<String>> check(Step step, EmbeddedSession session, List<String> problems) {
    String location = step.statement().location();
    Explain report;
    try {
      report = explain(step, session, step.expected().concernRules() ? "rules" : "estimates");
      List<String> unmet = new ArrayList<>(step.expected().unmetBy(report, mode == Mode.ROWS_ONLY));
      if (!unmet.isEmpty()) {
        problems.add(location + ": " + String.join("; ", unmet) + "\n" + report.withoutTrace());
        return Optional.empty();
      }
      if (step.estimates() && step.expected().concernRules()) {
        report = explain(step, session, "estimates");
      }
    } catch (StatementException e) {
      problems.add(location + ": " + e.getMessage());
      return Optional.empty();
    }
    List<String> text = PlanText.of(step, report);
    if (mode == Mode.COMPARE) {
      GoldenText.diff("expected", step.golden(), "actual", text)
          .ifPresent(
              diff ->
                  problems.add(
                      location + ": the plan differs; if it is right, overwrite\n" + diff));
    }
    return Optional.of(text);
  }

  private static Explain explain(Step step, EmbeddedSession session, String detail) {
    return session.with(
        Map.of("propolis.explain", detail), () -> session.explainCbo(step.statement().sql()));
  }

  /** Drops the shared tables. */
  @Override
  public void close() {
    shared.remove();
  }
}
