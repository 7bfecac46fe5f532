package io.propolis.engine.settings;

/** What one statement may spend on estimates from the data. */
public final class SampleLimits {
  public final int megabytes;

  /** The files that it may open. */
  public final int files;

  /** How long it waits in all, a backstop behind the limits that do not depend on the clock. */
  public final int seconds;

  /** From so many rows on, it samples also what current statistics can estimate. */
  public final int minRows;

  /** Whether it shares what it reads with other statements. */
  public final boolean cached;

  SampleLimits(int megabytes, int files, int seconds, int minRows, boolean cached) {
    this.minRows = minRows;
    this.cached = cached;
    this.megabytes = megabytes;
    this.files = files;
    this.seconds = seconds;
  }
}
