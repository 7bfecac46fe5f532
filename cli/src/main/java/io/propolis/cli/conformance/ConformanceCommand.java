package io.propolis.cli.conformance;

import io.propolis.cli.exit.ExitCode;
import io.propolis.hive.statement.Statement;
import io.propolis.sandbox.hive.EmbeddedHive;
import io.propolis.sandbox.hive.EmbeddedSession;
import io.propolis.sandbox.io.Progress;
import java.io.PrintWriter;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TimeZone;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.session.SessionState;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code propolis conformance}. */
@Command(
    name = "conformance",
    description = {
      "Lists where Hive's row and vectorized code, its joins and its readers disagree.",
      "Fails if the plugin takes two of those to agree."
    })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class ConformanceCommand implements Callable<Integer> {
  /** Repairs stay on, since what they correct agrees. One would hide a reader. */
  private static final Map<String, String> SETTINGS =
      Map.of(
          "propolis.mode", "repairs",
          "propolis.rules.disabled", "RepairParquetNesting",
          "hive.fetch.task.conversion", "none",
          "hive.compute.query.using.stats", "false",
          "hive.stats.column.autogather", "false",
          "hive.optimize.shared.work", "false",
          "hive.query.reexecution.enabled", "false",
          "tez.am.task.max.failed.attempts", "1");

  enum Part {
    FUNCTIONS,
    LLAP,
    SHORTCUTS,
    AGGREGATES,
    WINDOWS,
    JOINS,
    KEYS,
    READERS;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  @Spec private CommandSpec spec;

  @Option(
      names = "--only",
      split = "\\s*,\\s*",
      splitSynopsisLabel = ",",
      paramLabel = "PART",
      description = "Checks only some of: ${COMPLETION-CANDIDATES}.")
  private Set<Part> parts = EnumSet.allOf(Part.class);

  @Option(names = "--all", description = "Shows an example for each type, not for each function.")
  private boolean all;

  @Option(
      names = "--calls",
      paramLabel = "REGEX",
      description = "Checks only the functions whose SQL has a match, such as 'round|like'.")
  private Pattern calls = Pattern.compile("");

  @Override
  public Integer call() {
    PrintWriter err = spec.commandLine().getErr();
    // A zone with daylight saving time shows what UTC hides.
    TimeZone.setDefault(TimeZone.getTimeZone("America/Los_Angeles"));
    EmbeddedHive hive = Progress.during(err, "Starting Hive", EmbeddedHive::get);
    Findings findings = new Findings();
    try (EmbeddedSession session = hive.openLeanSession(SETTINGS)) {
      EdgeTables.create(session);
      for (Part part : EnumSet.copyOf(parts)) {
        Progress.during(err, "Checking " + part, () -> check(part, session, findings));
      }
    }
    spec.commandLine().getOut().print(findings.report(EmbeddedHive.version(), all));
    return findings.hasFault() ? ExitCode.FAILED : ExitCode.OK;
  }

  private Findings check(Part part, EmbeddedSession session, Findings findings) {
    Queries queries = new Queries(session, findings);
    switch (part) {
      case FUNCTIONS -> checkFunctions("container", findings);
      case LLAP -> checkFunctions("llap", findings);
      case SHORTCUTS ->
          forms().forEach(new ShortcutCheck(SessionState.getSessionConf(), findings)::check);
      case AGGREGATES -> new AggregateCheck(queries).checkAggregates();
      case WINDOWS -> new AggregateCheck(queries).checkWindows();
      case JOINS -> new KeyCheck(queries).checkJoins();
      case KEYS -> new KeyCheck(queries).checkGroups();
      case READERS -> new ReaderCheck(session, queries).check();
    }
    return findings;
  }

  private Stream<String> forms() {
    return Calls.forms().stream().filter(calls.asPredicate());
  }

  /** The repairs in Hive's vectorizer act only within a statement. On LLAP most of them cannot. */
  private void checkFunctions(String executionMode, Findings findings) {
    HiveConf conf = new HiveConf(SessionState.getSessionConf());
    conf.set("hive.execution.mode", executionMode);
    FunctionCheck check = new FunctionCheck(conf, findings);
    forms()
        .forEach(
            form -> {
              new Statement(conf).bind();
              try {
                check.check(form);
              } finally {
                Statement.unbind();
              }
            });
  }
}
