package io.propolis.cli.run;

import io.propolis.cli.exit.ExitCode;
import io.propolis.cli.tpcds.TpcdsOptions;
import io.propolis.sandbox.hive.EmbeddedHive;
import io.propolis.sandbox.hive.EmbeddedSession;
import io.propolis.sandbox.hive.HiveSession;
import io.propolis.sandbox.hive.StatementException;
import io.propolis.sandbox.io.InputException;
import io.propolis.sandbox.io.Progress;
import io.propolis.sandbox.rows.Rows;
import io.propolis.sandbox.script.Script;
import io.propolis.sandbox.script.Statement;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code propolis run}: rows go to standard output, everything else to standard error. */
@Command(name = "run", description = "Runs HiveQL scripts, in one session.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class RunCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "FILE", arity = "1..*", description = "A script in UTF-8.")
  private List<Path> files = new ArrayList<>();

  @Option(names = "--hiveconf", paramLabel = "KEY=VALUE", description = "Sets a Hive setting.")
  private Map<String, String> settings = new LinkedHashMap<>();

  @Option(names = "--hivevar", paramLabel = "NAME=VALUE", description = "Defines a variable.")
  private Map<String, String> variables = new LinkedHashMap<>();

  @Option(
      names = "--warehouse",
      paramLabel = "DIR",
      description = "Keeps tables in this folder. Without it they last for one run.")
  private @Nullable Path warehouse;

  @Option(names = "--keep-going", description = "Continues after a statement fails.")
  private boolean keepGoing;

  @Mixin private TpcdsOptions tpcds;

  @Override
  public Integer call() {
    List<Statement> statements =
        files.stream().flatMap(file -> Script.read(file).statements().stream()).toList();
    if (statements.isEmpty()) {
      throw new InputException("There is no statement in " + files);
    }
    PrintWriter err = spec.commandLine().getErr();
    EmbeddedHive hive = Progress.during(err, "Starting Hive", this::startHive);
    int exitCode = ExitCode.OK;
    try (EmbeddedSession session = hive.openSession()) {
      tpcds.applyTo(session, err);
      settings.forEach(session::set);
      variables.forEach((name, value) -> session.set("hivevar:" + name, value));
      for (Statement statement : statements) {
        if (!run(statement, session)) {
          exitCode = ExitCode.FAILED;
          if (!keepGoing) {
            break;
          }
        }
      }
    }
    if (exitCode != ExitCode.OK) {
      err.println("Hive's log: " + hive.logFile());
    }
    return exitCode;
  }

  private EmbeddedHive startHive() {
    return warehouse == null ? EmbeddedHive.get() : EmbeddedHive.persistent(warehouse);
  }

  private boolean run(Statement statement, HiveSession session) {
    PrintWriter err = spec.commandLine().getErr();
    try {
      Rows rows = Progress.during(err, statement.location(), () -> statement.execute(session));
      rows.lines().forEach(spec.commandLine().getOut()::println);
      return true;
    } catch (StatementException e) {
      err.println(e.getMessage());
      return false;
    }
  }
}
