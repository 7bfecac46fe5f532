package io.propolis.cli.exit;

/** What every command's exit status means. */
public final class ExitCode {
  public static final int OK = 0;

  /** A statement or a check failed. */
  public static final int FAILED = 1;

  /** The arguments are wrong, or an input cannot be read. */
  public static final int USAGE = 2;

  /** The sandbox itself could not be built or run. */
  public static final int BROKEN = 3;

  private ExitCode() {}
}
