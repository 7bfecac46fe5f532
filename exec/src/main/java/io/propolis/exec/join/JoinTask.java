package io.propolis.exec.join;

import io.propolis.exec.column.LaneSink;
import org.jspecify.annotations.Nullable;

/** What one task gives to a join. */
public final class JoinTask {
  final Joining joining;
  final long maxBytes;
  private final @Nullable Residual residual;
  private final LaneSink output;
  private final @Nullable String directories;

  /** Takes the bytes that the join's tables may hold, and the directories to spill to. */
  public JoinTask(
      Joining joining,
      @Nullable Residual residual,
      LaneSink output,
      long maxBytes,
      @Nullable String directories) {
    this.joining = joining;
    this.residual = residual;
    this.output = output;
    this.maxBytes = maxBytes;
    this.directories = directories;
  }

  SpillingJoin newJoin() {
    return new SpillingJoin(new Matcher(joining, residual, output), maxBytes, directories);
  }
}
