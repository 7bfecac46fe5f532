package io.propolis.cli.beeline;

import io.propolis.cli.exit.ExitCode;
import io.propolis.sandbox.hive.EmbeddedHive;
import io.propolis.sandbox.io.InputException;
import io.propolis.sandbox.io.Progress;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.hive.beeline.BeeLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import picocli.CommandLine.Unmatched;

/** {@code propolis beeline}. */
@Command(
    name = "beeline",
    description = {
      "Starts HiveServer2 4.0.1 on loopback with the plugin, and opens Beeline on it.",
      "Other options go to Beeline, such as -f FILE, -e SQL or --outputformat=tsv2."
    })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class BeelineCommand implements Callable<Integer> {
  private static final String SERVER_VERSION = "4.0.1";

  @Spec private CommandSpec spec;

  @Option(names = "--port", description = "The port to listen on (default: a free one).")
  private int port;

  @Option(
      names = "--server-conf",
      paramLabel = "KEY=VALUE",
      description = "Sets a setting of the server.")
  private Map<String, String> settings = new LinkedHashMap<>();

  @Unmatched private List<String> beelineArguments = new ArrayList<>();

  @Option(
      names = "--server-only",
      description = "Prints a JDBC URL for other clients, and serves until stopped.")
  private boolean serverOnly;

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (!EmbeddedHive.version().equals(SERVER_VERSION)) {
      throw new InputException(
          "beeline needs Hive %s: Maven Central has no HiveServer2 for %s"
              .formatted(SERVER_VERSION, EmbeddedHive.version()));
    }
    PrintWriter err = spec.commandLine().getErr();
    String url =
        Progress.during(
            err, "Starting HiveServer2", () -> LoopbackServer.start(port, settings).url());
    err.println("Hive's log: " + EmbeddedHive.get().logFile());
    if (serverOnly) {
      spec.commandLine().getOut().println(url + ";password=" + RunPassword.VALUE);
      Thread.currentThread().join();
    }
    return Client.run(url, beelineArguments);
  }

  /** Apart, so that this command's help can be shown on a Hive that has no Beeline. */
  private static final class Client {
    static int run(String url, List<String> own) throws IOException {
      // Or Beeline keeps its history in the user's home.
      System.setProperty("user.home", EmbeddedHive.directory().toString());
      List<String> arguments = new ArrayList<>(List.of("-u", url, "-p", RunPassword.VALUE));
      if (!own.contains("-n")) {
        arguments.addAll(List.of("-n", System.getProperty("user.name")));
      }
      arguments.addAll(own);
      try (BeeLine beeline = new BeeLine()) {
        beeline.setOutputStream(terminal(FileDescriptor.out));
        beeline.setErrorStream(terminal(FileDescriptor.err));
        return beeline.begin(arguments.toArray(String[]::new), null) == 0
            ? ExitCode.OK
            : ExitCode.FAILED;
      }
    }

    private static PrintStream terminal(FileDescriptor stream) {
      return new PrintStream(new FileOutputStream(stream), true, StandardCharsets.UTF_8);
    }
  }
}
