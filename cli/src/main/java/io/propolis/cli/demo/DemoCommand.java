package io.propolis.cli.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.propolis.cli.compare.Execution;
import io.propolis.cli.compare.PlanDiff;
import io.propolis.cli.exit.ExitCode;
import io.propolis.cli.measure.Figures;
import io.propolis.cli.measure.Mode;
import io.propolis.cli.measure.PlanPair;
import io.propolis.cli.measure.Rounds;
import io.propolis.sandbox.hive.EmbeddedHive;
import io.propolis.sandbox.hive.HiveSession;
import io.propolis.sandbox.io.Progress;
import io.propolis.sandbox.rows.Rows;
import io.propolis.sandbox.script.Script;
import io.propolis.sandbox.script.Statement;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Function;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.StringUtils;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** {@code propolis demo}: a few queries on a small shop, at default settings. */
@Command(
    name = "demo",
    description = "Loads a small data set; shows plans, rules, times and rows, off and on.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class DemoCommand implements Callable<Integer> {
  private static final int WIDEST_LINE = 116;

  @Spec private CommandSpec spec;

  @Override
  public Integer call() throws IOException {
    PrintWriter err = spec.commandLine().getErr();
    PrintWriter out = spec.commandLine().getOut();
    Script data = script("shop.sql");
    Rounds once = Rounds.once();
    boolean allRight = true;
    try (HiveSession session =
        Progress.during(err, "Starting Hive", EmbeddedHive::get).openSession()) {
      Progress.during(err, "Loading a shop's orders", () -> load(data, session));
      out.printf(
          "Hive %s, unmodified, with propolis.jar on its classpath.%n", EmbeddedHive.version());
      for (Statement query : script("queries.sql").statements()) {
        PlanPair plans = PlanPair.of(session, query.sql());
        introduce(query, plans, out);
        Execution run =
            Progress.during(err, "Running", () -> Execution.of(session, query.sql(), once));
        conclude(run, out);
        if (run.verdict() == Execution.Verdict.REPAIRED) {
          printRows("Stock Hive's rows", Mode.OFF.applyTo(session).execute(query.sql()), out);
          printRows("With Propolis", Mode.ON.applyTo(session).execute(query.sql()), out);
        } else {
          allRight &= run.verdict() == Execution.Verdict.EQUAL;
        }
      }
    }
    out.printf("%nNext, try your own queries: propolis compare FILE%n");
    return allRight ? ExitCode.OK : ExitCode.FAILED;
  }

  private static Script script(String name) throws IOException {
    return Script.parse(name, IOUtils.resourceToString("/io/propolis/cli/demo/" + name, UTF_8));
  }

  private static HiveSession load(Script data, HiveSession session) {
    data.execute(session);
    return Mode.countingSamples(session);
  }

  private static void introduce(Statement query, PlanPair plans, PrintWriter out) {
    out.printf("%n=== %s%n%n%s", String.join(" ", query.comments()), query.sql().indent(2));
    List<PlanDiff.Line> lines = PlanDiff.of(plans);
    printPlan("Stock Hive's plan", lines, PlanDiff.Line::off, "- ", out);
    printPlan("With Propolis", lines, PlanDiff.Line::on, "+ ", out);
    String rules = plans.rules().isEmpty() ? "none" : String.join(", ", plans.rules());
    out.printf("%nRules fired: %s%n", rules);
  }

  private static void printPlan(
      String title,
      List<PlanDiff.Line> lines,
      Function<PlanDiff.Line, String> side,
      String mark,
      PrintWriter out) {
    out.printf("%n%s:%n", title);
    for (PlanDiff.Line line : lines) {
      String operator = side.apply(line);
      if (!operator.isBlank() && !operator.startsWith("CBO PLAN")) {
        out.println((line.differs() ? mark : "  ") + StringUtils.abbreviate(operator, WIDEST_LINE));
      }
    }
  }

  private static void printRows(String title, Rows rows, PrintWriter out) {
    out.printf("%n%s:%n", title);
    rows.lines().forEach(line -> out.println("  " + line));
  }

  private static void conclude(Execution run, PrintWriter out) {
    out.printf(
        "Time:        %s s off, %s s on: %s, in one run each%n",
        Figures.seconds(run.offSeconds()),
        Figures.seconds(run.onSeconds()),
        Figures.ratio(run.speedUp()));
    out.printf("Rows:        %d, %s%n", run.rowCount(), run.verdict());
  }
}
