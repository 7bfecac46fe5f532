package io.propolis.cli.test;

import io.propolis.cli.exit.ExitCode;
import io.propolis.sandbox.hive.EmbeddedHive;
import io.propolis.sandbox.io.InputException;
import io.propolis.sandbox.io.Progress;
import io.propolis.sandbox.qtest.Differential;
import io.propolis.sandbox.qtest.Mode;
import io.propolis.sandbox.qtest.QTest;
import io.propolis.sandbox.qtest.QTestRunner;
import io.propolis.sandbox.qtest.Selection;
import io.propolis.sandbox.qtest.Suite;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code propolis qtest}. */
@Command(name = "qtest", description = "Runs .q files in Hive's format against their .q.out files.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class QTestCommand implements Callable<Integer> {
  private static final String QFILE = "qfile";
  private static final String REGEX = "qfile_regex";
  private static final String OVERWRITE = "test.output.overwrite";

  @Spec private CommandSpec spec;

  @Parameters(
      paramLabel = "DIR|NAME.q",
      description = {
        "A folder in Hive's layout (default: the project's own suites),",
        "and the files to run (default: all)."
      })
  private List<String> arguments = new ArrayList<>();

  @Option(
      names = "-D",
      paramLabel = "KEY=VALUE",
      mapFallbackValue = "true",
      description = "As for Hive's driver: qfile=a.q,b.q, qfile_regex=NAME, test.output.overwrite.")
  private Map<String, String> properties = new HashMap<>();

  @Option(names = "--overwrite", description = "Saves the output as the .q.out files.")
  private boolean overwrite;

  @Option(
      names = "--rows-only",
      description = "Compares rows and ignores plans. Implied on any Hive but 4.1.0.")
  private boolean rowsOnly;

  @Option(
      names = "--differential",
      description =
          "Compares stock Hive with every rule forced. Where rows differ, the .q.out decides.")
  private boolean differential;

  @Override
  public Integer call() {
    for (String key : properties.keySet()) {
      if (!List.of(QFILE, REGEX, OVERWRITE).contains(key)) {
        throw new InputException(
            "Unknown property -D%s; use %s, %s or %s".formatted(key, QFILE, REGEX, OVERWRITE));
      }
    }
    overwrite |= Boolean.parseBoolean(properties.get(OVERWRITE));
    if (differential && (overwrite || rowsOnly)) {
      throw new InputException("--differential goes with neither --overwrite nor --rows-only");
    }
    Suite suite = suite();
    List<QTest> tests = suite.tests(selection());
    PrintWriter out = spec.commandLine().getOut();
    PrintWriter err = spec.commandLine().getErr();
    Progress.during(err, "Starting Hive", EmbeddedHive::get);
    boolean held =
        differential ? Differential.run(suite, tests, out, err) : compare(suite, tests, out, err);
    if (!held) {
      err.println("Hive's log: " + EmbeddedHive.get().logFile());
    }
    return held ? ExitCode.OK : ExitCode.FAILED;
  }

  /** The folder named, or else the one that a named file lies in, or else the project's. */
  private Suite suite() {
    List<Path> roots =
        arguments.stream()
            .filter(argument -> argument.contains("/") || isFolder(argument))
            .map(argument -> Path.of(argument).toAbsolutePath().normalize().toString())
            .map(path -> Path.of(path.replaceFirst("/ql/src/test/queries/.*\\.q$", "")))
            .distinct()
            .toList();
    if (roots.size() > 1) {
      throw new InputException("Name one suite at a time, not " + roots);
    }
    Path own = Path.of(System.getProperty("propolis.home", "."), "integration-tests");
    return new Suite(roots.isEmpty() ? own : roots.get(0));
  }

  private Selection selection() {
    String names =
        arguments.stream()
            .filter(argument -> !isFolder(argument))
            .map(argument -> String.valueOf(Path.of(argument).getFileName()))
            .collect(Collectors.joining(","));
    return Selection.of(
        names + "," + properties.getOrDefault(QFILE, ""), properties.getOrDefault(REGEX, ""));
  }

  private static boolean isFolder(String argument) {
    return Files.isDirectory(Path.of(argument));
  }

  private boolean compare(Suite suite, List<QTest> tests, PrintWriter out, PrintWriter err) {
    Results results = new Results(out, err);
    Mode mode = Mode.of(rowsOnly, overwrite);
    try (QTestRunner runner = new QTestRunner(suite, mode)) {
      tests.forEach(test -> results.run(test.name(), () -> runner.run(test)));
    }
    return results.finish(mode == Mode.ROWS_ONLY ? ", rows only" : "");
  }
}
