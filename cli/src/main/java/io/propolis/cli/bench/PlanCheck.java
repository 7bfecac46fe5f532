package io.propolis.cli.bench;

import io.propolis.cli.exit.ExitCode;
import io.propolis.cli.measure.Mode;
import io.propolis.cli.measure.PlanPair;
import io.propolis.cli.measure.TextTable;
import io.propolis.cli.tpcds.ScaleFactor;
import io.propolis.cli.tpcds.Variant;
import io.propolis.sandbox.hive.HiveSession;
import io.propolis.sandbox.hive.StatementException;
import io.propolis.sandbox.script.Script;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** A command that plans queries off and on and executes none. A dropped pass counts as a fault. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
abstract class PlanCheck implements Callable<Integer> {
  /** What a check found in one query: its cells in the table, by column, and its faults. */
  record Finding(String name, List<String> rules, Map<String, String> cells, List<String> faults) {
    void compare(String column, Object off, Object on) {
      cells.put(column + ", off / on", off + " / " + on);
    }
  }

  @Spec private CommandSpec spec;
  @Mixin private Selection selection;

  abstract Variant variant();

  /** Adds to the finding. */
  abstract void inspect(HiveSession session, String sql, PlanPair plans, Finding finding);

  /** A closing sentence. */
  abstract String conclusion(long faulty);

  @Override
  public Integer call() throws IOException {
    List<Finding> findings =
        selection.measureEach(
            selection.orTpcds(),
            variant(),
            ScaleFactor.ONE,
            spec.commandLine().getErr(),
            this::check);
    long faulty = findings.stream().filter(finding -> !finding.faults().isEmpty()).count();
    PrintWriter out = spec.commandLine().getOut();
    out.println(table(findings.stream().filter(PlanCheck::hasNews).toList()));
    out.printf(
        "%d queries planned on %s; rules act on %d. %s%n",
        findings.size(),
        variant(),
        findings.stream().filter(finding -> !finding.rules().isEmpty()).count(),
        conclusion(faulty));
    return faulty == 0 ? ExitCode.OK : ExitCode.FAILED;
  }

  private Finding check(HiveSession session, Workload workload) {
    Finding finding =
        new Finding(workload.name(), new ArrayList<>(), new LinkedHashMap<>(), new ArrayList<>());
    try {
      new Script(workload.setup()).execute(Mode.OFF.applyTo(session));
      PlanPair plans = PlanPair.of(session, workload.query());
      finding.rules().addAll(plans.rules());
      finding.faults().addAll(plans.on().warnings());
      inspect(session, workload.query(), plans, finding);
    } catch (StatementException e) {
      finding.faults().add(String.valueOf(e.getMessage()));
    }
    return finding;
  }

  private static boolean hasNews(Finding finding) {
    return !finding.cells().isEmpty() || !finding.faults().isEmpty();
  }

  private static TextTable<Finding> table(List<Finding> findings) {
    TextTable<Finding> table = new TextTable<>(findings).text("Query", Finding::name);
    findings.stream()
        .flatMap(finding -> finding.cells().keySet().stream())
        .distinct()
        .forEach(column -> table.number(column, each -> each.cells().getOrDefault(column, "")));
    return table
        .text("Rules", finding -> String.join(", ", finding.rules()))
        .text("Faults", finding -> String.join("; ", finding.faults()));
  }
}
