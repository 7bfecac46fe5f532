package io.propolis.cli.compare;

import io.propolis.cli.exit.ExitCode;
import io.propolis.cli.measure.Mode;
import io.propolis.cli.measure.Page;
import io.propolis.cli.measure.Rounds;
import io.propolis.cli.tpcds.TpcdsOptions;
import io.propolis.sandbox.hive.EmbeddedHive;
import io.propolis.sandbox.hive.EmbeddedSession;
import io.propolis.sandbox.hive.HiveSession;
import io.propolis.sandbox.hive.StatementException;
import io.propolis.sandbox.io.InputException;
import io.propolis.sandbox.io.Progress;
import io.propolis.sandbox.script.Statement;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code propolis compare}: the table goes to standard output, failures to standard error. */
@Command(
    name = "compare",
    description = {
      "Shows what Propolis does to your own scripts, as a table and an HTML page.",
      "Statements are only explained, unless you add --execute. Of a write, that times only the"
          + " query part. A server is never sent a statement that writes, except under EXPLAIN;"
          + " the embedded Hive runs each once, as set-up."
    })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class CompareCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;
  @Mixin private ServerOptions server;
  @Mixin private TpcdsOptions tpcds;
  @Mixin private Rounds rounds;

  @Parameters(
      paramLabel = "FILE",
      arity = "1..*",
      description = "A script in UTF-8. Each gets a session of its own.")
  private List<String> files = new ArrayList<>();

  @Option(
      names = "--execute",
      description = "Also times each statement off and on, and compares rows.")
  private boolean execute;

  @Option(names = "--changed-only", description = "Executes only statements whose plan changes.")
  private boolean changedOnly;

  @Option(
      names = "--setup",
      paramLabel = "FILE",
      description = "A script that the embedded Hive runs first, without comparing.")
  private List<String> setupFiles = new ArrayList<>();

  @Option(names = "--hiveconf", paramLabel = "KEY=VALUE", description = "Sets a Hive setting.")
  private Map<String, String> settings = new LinkedHashMap<>();

  @Option(names = "--hivevar", paramLabel = "NAME=VALUE", description = "Defines a variable.")
  private Map<String, String> variables = new LinkedHashMap<>();

  @Option(names = "--html", paramLabel = "FILE", description = "Default: .sandbox/compare.html.")
  private Path page = EmbeddedHive.directory().resolve("compare.html");

  private final Secrets secrets = new Secrets();
  private final List<Outcome> outcomes = new CopyOnWriteArrayList<>();

  /** What the set-up has done to its session, to be done again in that of each script. */
  private final List<Statement> sessionSetup = new ArrayList<>();

  private LiveTable table;

  @Override
  public Integer call() throws IOException {
    secrets.add(server.password());
    spec.commandLine().getParseResult().expandedArgs().forEach(secrets::findInSetting);
    try {
      if (server.isGiven() && (!setupFiles.isEmpty() || tpcds.isGiven())) {
        throw new InputException(
            "--setup and the benchmarks' data are only for the embedded Hive, not with --url");
      }
      List<Statement> setup =
          setupFiles.stream().flatMap(file -> Job.read(Path.of(file), secrets).stream()).toList();
      List<Outcome> unreadable = new ArrayList<>();
      List<List<Statement>> scripts = read(unreadable);
      Page.checkTarget(page, Stream.concat(setupFiles.stream(), files.stream()).toList());
      table = new LiveTable(spec.commandLine().getOut(), scripts, execute, secrets);
      compare(setup, scripts, unreadable);
      publish(outcomes);
      if (!unreadable.isEmpty()) {
        return ExitCode.USAGE;
      }
      return outcomes.stream().anyMatch(Outcome::isFaulty) ? ExitCode.FAILED : ExitCode.OK;
    } catch (InputException | StatementException e) {
      throw new InputException(secrets.hide(String.valueOf(e.getMessage())));
    }
  }

  /** A script that cannot be read stops no other. */
  private List<List<Statement>> read(List<Outcome> unreadable) {
    List<List<Statement>> scripts = new ArrayList<>();
    for (String file : files) {
      try {
        scripts.add(Job.read(Path.of(file), secrets));
      } catch (InputException e) {
        unreadable.add(Outcome.of(new Statement("", file, 1, List.of())).failedWith(e));
      }
    }
    scripts.removeIf(List::isEmpty);
    if (scripts.isEmpty()) {
      throw new InputException(
          unreadable.isEmpty()
              ? "No statement in " + String.join(", ", files)
              : String.join("\n", unreadable.stream().map(Outcome::note).toList()));
    }
    return scripts;
  }

  private void compare(
      List<Statement> setup, List<List<Statement>> scripts, List<Outcome> unreadable)
      throws IOException {
    Thread onInterrupt = new Thread(() -> publishSoFar(List.copyOf(outcomes)));
    Runtime.getRuntime().addShutdownHook(onInterrupt);
    try {
      try (HiveSession session = open()) {
        comparerOn(session).requirePlugin();
        new Job(session, secrets, step -> setUp(step, session), CompareCommand::require).run(setup);
      }
      unreadable.forEach(this::report);
      for (List<Statement> script : scripts) {
        compare(script);
      }
    } finally {
      cancel(onInterrupt);
    }
  }

  /** A session that cannot be opened, or is lost, takes only its own script with it. */
  private void compare(List<Statement> script) throws IOException {
    try (HiveSession session = open()) {
      sessionSetup.forEach(step -> step.execute(Mode.OFF.applyTo(session)));
      Comparer comparer = comparerOn(session);
      Consumer<Statement> step =
          statement ->
              Progress.during(err(), statement.location(), () -> comparer.compare(statement))
                  .ifPresent(this::report);
      new Job(session, secrets, step, this::report).run(script);
    } catch (InputException | StatementException e) {
      report(Outcome.of(script.get(0)).failedWith(e));
    }
  }

  private Comparer comparerOn(HiveSession session) {
    return new Comparer(session, !server.isGiven(), execute ? rounds : null, changedOnly, secrets);
  }

  private void setUp(Statement step, HiveSession session) {
    Progress.during(err(), step.location(), () -> step.execute(Mode.OFF.applyTo(session)));
    if (Kind.lastsForSession(step.sql())) {
      sessionSetup.add(step);
    }
  }

  private static void require(Outcome step) {
    if (step.failed()) {
      throw new InputException(step.statement().location() + ": " + step.note());
    }
  }

  /** A run may take hours, and Ctrl-C should not lose them. */
  private void publishSoFar(List<Outcome> outcomes) {
    PrintWriter err = err();
    try {
      if (!outcomes.isEmpty()) {
        err.println("Interrupted. The report has the statements that were finished.");
        publish(outcomes);
      }
    } catch (IOException e) {
      err.println("Cannot write " + page + ": " + e.getMessage());
    }
  }

  /** If the JVM is stopping, the hook is publishing, and this thread must not do so too. */
  private static void cancel(Thread hook) {
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException stopping) {
      throw new InputException("Interrupted", stopping);
    }
  }

  private HiveSession open() throws IOException {
    HiveSession session = server.isGiven() ? server.connect() : openEmbedded();
    settings.forEach(session::set);
    variables.forEach((name, value) -> session.set("hivevar:" + name, value));
    return session;
  }

  private HiveSession openEmbedded() {
    EmbeddedSession session =
        Progress.during(err(), "Starting Hive", EmbeddedHive::get).openSession();
    tpcds.applyTo(session, err());
    return session;
  }

  private void report(Outcome outcome) {
    outcomes.add(outcome);
    table.print(outcome);
    String location = outcome.statement().location();
    if (outcome.failed()) {
      // The message about a file that cannot be read starts with its name.
      String prefix = outcome.statement().sql().isEmpty() ? "" : location + ": ";
      err().println(secrets.hide(prefix + outcome.note()));
    }
    outcome.warnings().forEach(it -> err().println(secrets.hide(location + ": warning: " + it)));
  }

  private PrintWriter err() {
    return spec.commandLine().getErr();
  }

  private void publish(List<Outcome> outcomes) throws IOException {
    String target =
        server.isGiven() ? server.describe() : "Embedded Hive " + EmbeddedHive.version();
    PrintWriter out = spec.commandLine().getOut();
    out.println(new TextReport(outcomes, secrets).render());
    Files.writeString(page, new HtmlPage(target, outcomes, secrets).render());
    out.println("Plans side by side: " + page);
  }
}
