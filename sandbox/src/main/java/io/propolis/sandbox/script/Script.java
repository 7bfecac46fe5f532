package io.propolis.sandbox.script;

import io.propolis.sandbox.hive.HiveSession;
import io.propolis.sandbox.io.TextFiles;
import java.nio.file.Path;
import java.util.List;

/** A HiveQL script, split into statements. */
public record Script(List<Statement> statements) {
  /** Reads a UTF-8 file. */
  public static Script read(Path file) {
    return parse(file.toString(), TextFiles.read(file));
  }

  /** Splits text at the semicolons outside quotes and comments; {@code source} names it. */
  public static Script parse(String source, String text) {
    return new Script(new Splitter(source, text).split());
  }

  /** Executes the statements in order, up to the first that fails, and drops their rows. */
  public void execute(HiveSession session) {
    statements.forEach(statement -> statement.execute(session));
  }
}
