package io.propolis.cli.compare;

import io.propolis.sandbox.hive.HiveSession;
import io.propolis.sandbox.io.InputException;
import io.propolis.sandbox.script.Script;
import io.propolis.sandbox.script.Statement;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Goes through one script as Beeline does, and keeps Beeline's own commands from the server. */
final class Job {
  private static final Pattern COMMAND =
      Pattern.compile("(?is)(!\\s*\\S*|source(?=\\s)|(?:quit|exit)$)\\s*(.*)");

  private final HiveSession session;
  private final Secrets secrets;
  private final Consumer<Statement> hive;
  private final Consumer<Outcome> report;
  private final Deque<Path> sourcing = new ArrayDeque<>();
  private boolean hasQuit;

  /**
   * Creates a job for one session.
   *
   * @param hive takes each statement that is for Hive
   * @param report takes each command that is skipped or fails
   */
  Job(HiveSession session, Secrets secrets, Consumer<Statement> hive, Consumer<Outcome> report) {
    this.session = session;
    this.secrets = secrets;
    this.hive = hive;
    this.report = report;
  }

  /** Reads a script, and learns its passwords before any of it is shown. */
  static List<Statement> read(Path file, Secrets secrets) {
    List<Statement> statements = Script.read(file).statements();
    statements.forEach(statement -> secrets.findInStatement(statement.sql()));
    return statements;
  }

  void run(List<Statement> statements) {
    for (Statement statement : statements) {
      if (hasQuit) {
        return;
      }
      Matcher command = COMMAND.matcher(statement.sql());
      if (command.matches()) {
        obey(
            statement,
            command.group(1).replace(" ", "").toLowerCase(Locale.ROOT),
            command.group(2));
      } else {
        hive.accept(statement);
      }
    }
  }

  /** A note names the command alone, since {@code !connect} is followed by a password. */
  private void obey(Statement statement, String command, String rest) {
    switch (command) {
      case "source", "!run" -> source(statement, rest);
      case "!sql" ->
          hive.accept(new Statement(rest, statement.source(), statement.line(), List.of()));
      case "!q", "!quit", "!exit", "quit", "exit" -> hasQuit = true;
      default ->
          report.accept(Outcome.of(statement).noting("Beeline's " + command + " is left out"));
    }
  }

  private void source(Statement statement, String name) {
    List<Statement> statements;
    Path file;
    try {
      file =
          find(Variables.expand(session, name, secrets).replaceAll("^['\"]|['\"]$", ""), statement);
      if (sourcing.contains(file.toAbsolutePath().normalize())) {
        throw new InputException(file + " sources itself");
      }
      statements = read(file, secrets);
    } catch (InputException | InvalidPathException e) {
      report.accept(Outcome.of(statement).failedWith(e));
      return;
    }
    sourcing.push(file.toAbsolutePath().normalize());
    run(statements);
    sourcing.pop();
  }

  /** Beeline looks in the working directory, which for a job is often that of its script. */
  private static Path find(String name, Statement statement) {
    Path beside = Path.of(statement.source()).resolveSibling(name).normalize();
    return !Files.exists(Path.of(name)) && Files.exists(beside) ? beside : Path.of(name);
  }
}
