package io.propolis.cli.compare;

import io.propolis.cli.exit.ExitCode;
import io.propolis.cli.measure.Mode;
import io.propolis.cli.measure.Rounds;
import io.propolis.cli.tpcds.TpcdsOptions;
import io.propolis.sandbox.hive.EmbeddedHive;
import io.propolis.sandbox.hive.EmbeddedSession;
import io.propolis.sandbox.hive.HiveSession;
import io.propolis.sandbox.hive.StatementException;
import io.propolis.sandbox.io.InputException;
import io.propolis.sandbox.io.Progress;
import io.propolis.sandbox.script.Script;
import io.propolis.sandbox.script.Statement;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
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

  @Parameters(paramLabel = "FILE", arity = "1..*", description = "A script in UTF-8.")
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

  @Override
  public Integer call() throws IOException {
    secrets.add(server.password());
    spec.commandLine().getParseResult().expandedArgs().forEach(secrets::findInSetting);
    try {
      if (server.isGiven() && !setupFiles.isEmpty()) {
        throw new InputException("--setup runs only on the embedded Hive, not with --url");
      }
      List<Statement> setup = read(setupFiles);
      List<Statement> statements = read(files);
      checkPage();
      List<Outcome> outcomes = compare(setup, statements);
      publish(outcomes);
      return outcomes.stream().anyMatch(Outcome::isFaulty) ? ExitCode.FAILED : ExitCode.OK;
    } catch (InputException | StatementException e) {
      throw new InputException(secrets.hide(String.valueOf(e.getMessage())));
    }
  }

  private List<Statement> read(List<String> scripts) {
    List<Statement> statements =
        scripts.stream().flatMap(file -> Script.read(Path.of(file)).statements().stream()).toList();
    if (statements.isEmpty() && !scripts.isEmpty()) {
      throw new InputException("No statement in " + String.join(", ", scripts));
    }
    statements.forEach(statement -> secrets.findInStatement(statement.sql()));
    return statements;
  }

  /** Before the work, which may take hours. */
  private void checkPage() throws IOException {
    Path folder = Objects.requireNonNullElse(page.toAbsolutePath().getParent(), page);
    if (Files.isDirectory(page) || !Files.isDirectory(folder) || !Files.isWritable(folder)) {
      throw new InputException("--html: cannot write a file at " + page);
    }
    for (String file : Stream.concat(setupFiles.stream(), files.stream()).toList()) {
      if (Files.exists(page) && Files.isSameFile(page, Path.of(file))) {
        throw new InputException("--html: the page would overwrite the script " + file);
      }
    }
  }

  private List<Outcome> compare(List<Statement> setup, List<Statement> statements)
      throws IOException {
    PrintWriter err = spec.commandLine().getErr();
    List<Outcome> outcomes = new CopyOnWriteArrayList<>();
    Thread onInterrupt = new Thread(() -> publishSoFar(List.copyOf(outcomes)));
    Runtime.getRuntime().addShutdownHook(onInterrupt);
    try (HiveSession session = open(err)) {
      Comparer comparer =
          new Comparer(session, !server.isGiven(), execute ? rounds : null, changedOnly, secrets);
      comparer.requirePlugin();
      settings.forEach(session::set);
      variables.forEach((name, value) -> session.set("hivevar:" + name, value));
      for (Statement step : setup) {
        Progress.during(err, step.location(), () -> step.execute(Mode.OFF.applyTo(session)));
      }
      for (Statement statement : statements) {
        Progress.during(err, statement.location(), () -> comparer.compare(statement))
            .ifPresent(
                outcome -> {
                  outcomes.add(outcome);
                  complain(outcome, err);
                });
      }
    } finally {
      cancel(onInterrupt);
    }
    return outcomes;
  }

  /** A run may take hours, and Ctrl-C should not lose them. */
  private void publishSoFar(List<Outcome> outcomes) {
    PrintWriter err = spec.commandLine().getErr();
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

  private HiveSession open(PrintWriter err) throws IOException {
    if (server.isGiven()) {
      if (tpcds.isGiven()) {
        throw new InputException("TPC-DS is set up only on the embedded Hive, not with --url");
      }
      return server.connect();
    }
    EmbeddedSession session =
        Progress.during(err, "Starting Hive", EmbeddedHive::get).openSession();
    tpcds.applyTo(session, err);
    return session;
  }

  private void complain(Outcome outcome, PrintWriter err) {
    String location = outcome.statement().location();
    if (outcome.failed()) {
      err.println(secrets.hide(location + ": " + outcome.note()));
    }
    outcome.warnings().forEach(text -> err.println(secrets.hide(location + ": warning: " + text)));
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
