package io.propolis.cli;

import io.propolis.cli.beeline.BeelineCommand;
import io.propolis.cli.bench.BenchCommand;
import io.propolis.cli.compare.CompareCommand;
import io.propolis.cli.conformance.ConformanceCommand;
import io.propolis.cli.demo.DemoCommand;
import io.propolis.cli.exit.ExitCode;
import io.propolis.cli.exit.Failures;
import io.propolis.cli.fuzz.FuzzCommand;
import io.propolis.cli.log.LogCommand;
import io.propolis.cli.rules.RulesCommand;
import io.propolis.cli.run.RunCommand;
import io.propolis.cli.test.PlanCommand;
import io.propolis.cli.test.QTestCommand;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** The command line behind the {@code propolis} launcher. */
@Command(
    name = "propolis",
    description = "Runs Propolis on a real Hive inside one JVM, with no cluster.",
    mixinStandardHelpOptions = true,
    scope = ScopeType.INHERIT,
    versionProvider = Main.Version.class,
    footer = {
      "%nAdd --hive VERSION to any command to choose Hive 4.0.1, 4.1.0 (default), 4.2.0 or 4.2.1.",
      "Add --cluster to run on HDFS and YARN, started for the command."
    },
    exitCodeListHeading = "%nExit codes:%n",
    exitCodeList = {
      ExitCode.OK + ":Success",
      ExitCode.FAILED + ":A statement or a check failed",
      ExitCode.USAGE + ":Wrong arguments or unreadable input",
      ExitCode.BROKEN + ":The sandbox could not be built or run"
    },
    subcommands = {
      DemoCommand.class,
      RunCommand.class,
      PlanCommand.class,
      QTestCommand.class,
      BeelineCommand.class,
      FuzzCommand.class,
      ConformanceCommand.class,
      BenchCommand.class,
      CompareCommand.class,
      LogCommand.class,
      RulesCommand.class,
    })
public final class Main {
  private Main() {}

  /** The command line, writing to this JVM's standard streams until told otherwise. */
  public static CommandLine commandLine() {
    return new CommandLine(new Main())
        .setOut(new PrintWriter(System.out, true, StandardCharsets.UTF_8))
        .setErr(new PrintWriter(System.err, true, StandardCharsets.UTF_8))
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExecutionExceptionHandler(new Failures());
  }

  /** Exits explicitly, because Hive leaves threads that would keep the JVM alive. */
  public static void main(String[] args) {
    int exitCode = ExitCode.BROKEN;
    CommandLine commandLine = commandLine();
    try {
      exitCode = commandLine.execute(args);
    } catch (Error e) {
      e.printStackTrace(commandLine.getErr());
    } finally {
      commandLine.getOut().flush();
      commandLine.getErr().flush();
      System.exit(exitCode);
    }
  }

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"Propolis " + Main.class.getPackage().getImplementationVersion()};
    }
  }
}
