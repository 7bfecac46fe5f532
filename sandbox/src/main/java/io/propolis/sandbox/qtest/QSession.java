package io.propolis.sandbox.qtest;

import io.propolis.sandbox.hive.EmbeddedHive;
import io.propolis.sandbox.hive.EmbeddedSession;
import io.propolis.sandbox.hive.StatementException;
import io.propolis.sandbox.rows.Rows;
import io.propolis.sandbox.script.Statement;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Executes a file's statements as Hive's command line does, and keeps what that would print. */
final class QSession {
  private static final Pattern SOURCE = Pattern.compile("(?is)source\\s+(.*)");

  private final EmbeddedSession hive;
  private final Suite suite;
  private final RowPrinter printer;
  private final StringBuilder output = new StringBuilder();

  QSession(EmbeddedSession hive, QFile file, Suite suite) {
    this.hive = hive;
    this.suite = suite;
    this.printer = new RowPrinter(file);
  }

  /** For statements that are not to be printed. */
  EmbeddedSession hive() {
    return hive;
  }

  String output() {
    return output.toString();
  }

  boolean printsHeader() {
    return Boolean.parseBoolean(hive.get("hive.cli.print.header"));
  }

  boolean ignoresErrors() {
    return Boolean.parseBoolean(hive.get("hive.cli.errors.ignore"));
  }

  Rows execute(Statement statement) {
    Matcher source = SOURCE.matcher(statement.sql());
    if (source.matches()) {
      Path script = suite.workingDirectory().resolve(hive.substitute(source.group(1))).normalize();
      QFile.read(script).statements().forEach(this::execute);
      return Rows.NONE;
    }
    if (statement.sql().startsWith("!")) {
      runShell(statement);
      return Rows.NONE;
    }
    Rows rows;
    try {
      rows = statement.execute(hive);
    } catch (StatementException e) {
      output.append(hive.console());
      throw e;
    }
    output.append(hive.console());
    output.append(printer.print(statement.sql(), rows, printsHeader()));
    return rows;
  }

  private void runShell(Statement statement) {
    String command = hive.substitute(statement.sql().substring(1));
    Path directory = suite.workingDirectory();
    try {
      Process shell =
          new ProcessBuilder("sh", "-c", command)
              .directory(
                  (Files.isDirectory(directory) ? directory : EmbeddedHive.get().scratchDirectory())
                      .toFile())
              .redirectErrorStream(true)
              .start();
      shell.getOutputStream().close();
      output.append(new String(shell.getInputStream().readAllBytes(), StandardCharsets.UTF_8));
      int exitCode = shell.onExit().join().exitValue();
      if (exitCode != 0) {
        output.append("Command failed with exit code = ").append(exitCode).append('\n');
        throw new IOException("the command failed with exit code " + exitCode);
      }
    } catch (IOException e) {
      throw new StatementException(statement.location() + ": " + e.getMessage(), e);
    }
  }
}
