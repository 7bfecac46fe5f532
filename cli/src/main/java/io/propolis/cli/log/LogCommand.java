package io.propolis.cli.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.propolis.cli.exit.ExitCode;
import io.propolis.sandbox.io.InputException;
import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.zip.GZIPInputStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code propolis log}. It reads files, and starts no Hive. */
@Command(
    name = "log",
    description =
        "Ranks the recurring statements in HiveServer2's logs: those that a repair changes, those"
            + " that fell back, and those that gain most.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class LogCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(
      paramLabel = "FILE",
      arity = "1..*",
      description = "A log, plain or gzipped; - is standard input.")
  private List<String> files = new ArrayList<>();

  @Option(names = "--top", paramLabel = "N", description = "Statements in a table. Default: 20.")
  private int top = 20;

  @Option(names = "--text", description = "Shows how each statement starts, literals included.")
  private boolean showsText;

  @Override
  public Integer call() {
    if (top < 1) {
      throw new InputException("--top must be at least 1, not " + top);
    }
    ServerLog log = new ServerLog();
    for (String file : files) {
      try (InputStream bytes = file.equals("-") ? System.in : Files.newInputStream(Path.of(file))) {
        read(bytes, log);
      } catch (NoSuchFileException e) {
        throw new InputException(file + ": no such file", e);
      } catch (IOException e) {
        throw new InputException(file + ": cannot be read: " + e.getMessage(), e);
      }
    }
    spec.commandLine().getOut().print(new LogSummary(log.runs(), top, showsText).render());
    return ExitCode.OK;
  }

  /** Bytes that are not UTF-8 do no harm: a log holds whatever users have typed. */
  private static void read(InputStream bytes, ServerLog log) throws IOException {
    InputStream buffered = new BufferedInputStream(bytes);
    buffered.mark(2);
    boolean gzipped = (buffered.read() | buffered.read() << 8) == GZIPInputStream.GZIP_MAGIC;
    buffered.reset();
    BufferedReader lines =
        new BufferedReader(
            new InputStreamReader(gzipped ? new GZIPInputStream(buffered) : buffered, UTF_8));
    for (String line = lines.readLine(); line != null; line = lines.readLine()) {
      log.accept(line);
    }
  }
}
