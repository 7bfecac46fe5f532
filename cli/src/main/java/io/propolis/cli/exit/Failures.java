package io.propolis.cli.exit;

import io.propolis.sandbox.hive.StatementException;
import io.propolis.sandbox.io.InputException;
import picocli.CommandLine;

/** Turns what a command throws into a message and an exit code. Only a bug gets a stack trace. */
public final class Failures implements CommandLine.IExecutionExceptionHandler {
  @Override
  public int handleExecutionException(
      Exception failure, CommandLine command, CommandLine.ParseResult parsed) {
    if (failure instanceof InputException || failure instanceof StatementException) {
      command.getErr().println(failure.getMessage());
      return failure instanceof InputException ? ExitCode.USAGE : ExitCode.FAILED;
    }
    failure.printStackTrace(command.getErr());
    return ExitCode.BROKEN;
  }
}
