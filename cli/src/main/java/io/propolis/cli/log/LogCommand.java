package io.propolis.cli.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.propolis.cli.exit.ExitCode;
import io.propolis.cli.measure.Page;
import io.propolis.sandbox.io.InputException;
import io.propolis.sandbox.io.Progress;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.zip.GZIPInputStream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code propolis log}. It reads files, and starts no Hive. */
@Command(
    name = "log",
    description =
        "Sums up HiveServer2's logs by recurring statement: the time saved, the statements that"
            + " became slower, those that a repair changes, and those that fell back.")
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

  @Option(names = "--html", paramLabel = "FILE", description = "Also writes a page with charts.")
  private @Nullable Path page;

  @Override
  public Integer call() throws IOException {
    if (top < 1) {
      throw new InputException("--top must be at least 1, not " + top);
    }
    if (page != null) {
      Page.checkTarget(page, files);
    }
    Statements statements = new Statements();
    ServerLog log = new ServerLog(statements::add);
    for (String file : files) {
      try (InputStream bytes = file.equals("-") ? System.in : Files.newInputStream(Path.of(file))) {
        Progress.during(spec.commandLine().getErr(), file, () -> read(bytes, log));
      } catch (NoSuchFileException e) {
        throw new InputException(file + ": no such file", e);
      } catch (IOException | UncheckedIOException e) {
        throw new InputException(
            file + ": cannot be read: " + ExceptionUtils.getRootCause(e).getMessage(), e);
      }
    }
    log.finish();
    LogSummary summary = new LogSummary(statements, top, showsText);
    spec.commandLine().getOut().print(summary.render());
    if (page != null) {
      Files.writeString(page, new LogPage(summary).render());
    }
    return ExitCode.OK;
  }

  /** Bytes that are not UTF-8 do no harm: a log holds whatever users have typed. */
  private static ServerLog read(InputStream bytes, ServerLog log) {
    try {
      InputStream buffered = new BufferedInputStream(bytes);
      buffered.mark(2);
      boolean gzipped = (buffered.read() | buffered.read() << 8) == GZIPInputStream.GZIP_MAGIC;
      buffered.reset();
      InputStream plain = gzipped ? new GZIPInputStream(buffered, 1 << 16) : buffered;
      Lines.forEach(new InputStreamReader(plain, UTF_8), log::accept);
      return log;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
