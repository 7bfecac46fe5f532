package io.propolis.exec.join;

import io.propolis.exec.column.LaneSink;
import org.jspecify.annotations.Nullable;

/** What one task gives to a join. */
public final class JoinTask {
  final Joining joining;
  final long maxBytes;
  private final JoinKind kind;
  private final @Nullable Residual residual;
  private final LaneSink output;
  private final @Nullable String directories;

  /**
   * Takes the kind of join that this task runs, the bytes that its tables may hold, and the
   * directories to spill to.
   */
  public JoinTask(
      Joining joining,
      JoinKind kind,
      @Nullable Residual residual,
      LaneSink output,
      long maxBytes,
      @Nullable String directories) {
    this.joining = joining;
    this.kind = kind;
    this.residual = residual;
    this.output = output;
    this.maxBytes = maxBytes;
    this.directories = directories;
  }

  SpillingJoin newJoin() {
    return new SpillingJoin(new Matcher(joining, kind, residual, output), maxBytes, directories);
  }
}
