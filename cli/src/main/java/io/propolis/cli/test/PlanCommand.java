package io.propolis.cli.test;

import io.propolis.cli.exit.ExitCode;
import io.propolis.sandbox.hive.EmbeddedHive;
import io.propolis.sandbox.io.InputException;
import io.propolis.sandbox.io.Progress;
import io.propolis.sandbox.plan.PlanFolder;
import io.propolis.sandbox.plan.PlanRunner;
import io.propolis.sandbox.qtest.Mode;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code propolis plan}. */
@Command(name = "plan", description = "Runs .plan files, which check plans and execute nothing.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class PlanCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(
      paramLabel = "DIR|NAME",
      description = {
        "A folder of .plan files (default: the project's own),",
        "and the files to run (default: all)."
      })
  private List<Path> arguments = new ArrayList<>();

  @Option(names = "--overwrite", description = "Writes the text below each ---- anew.")
  private boolean overwrite;

  @Override
  public Integer call() {
    PlanFolder folder = folder();
    List<Path> files =
        folder.tests(
            arguments.stream()
                .filter(argument -> !Files.isDirectory(argument))
                .map(argument -> String.valueOf(argument.getFileName()))
                .toList());
    Mode mode = Mode.of(false, overwrite);
    PrintWriter err = spec.commandLine().getErr();
    Results results = new Results(spec.commandLine().getOut(), err);
    try (PlanRunner runner =
        Progress.during(err, "Starting Hive", () -> new PlanRunner(folder, mode))) {
      files.forEach(
          file -> results.run(String.valueOf(file.getFileName()), () -> runner.run(file)));
    }
    if (results.finish(mode == Mode.ROWS_ONLY ? ", directives only" : "")) {
      return ExitCode.OK;
    }
    err.println("Hive's log: " + EmbeddedHive.get().logFile());
    return ExitCode.FAILED;
  }

  /** The folder named, or else the one that a named file lies in, or else the project's. */
  private PlanFolder folder() {
    List<Path> roots =
        arguments.stream()
            .filter(argument -> argument.getParent() != null || Files.exists(argument))
            .map(argument -> Files.isDirectory(argument) ? argument : argument.resolve(".."))
            .map(root -> root.toAbsolutePath().normalize())
            .distinct()
            .toList();
    if (roots.size() > 1) {
      throw new InputException("Name one folder at a time, not " + roots);
    }
    Path own = Path.of(System.getProperty("propolis.home", "."), "integration-tests", "plans");
    return new PlanFolder(roots.isEmpty() ? own : roots.get(0));
  }
}
