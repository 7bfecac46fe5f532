package io.propolis.estimate.sample;

/**
 * Charges one read to the statement's budget. A file of two megabytes can decode to a gigabyte, so
 * decoded bytes count too, and have a limit of their own that leaves some budget to other columns.
 */
final class Meter {
  /** What opening a file is taken to cost. */
  static final long OPENING = 16 << 10;

  private static final long MAX_DECODED = 128 << 20;

  private final Quota bytes;
  private long decoded;

  Meter(Quota bytes) {
    this.bytes = bytes;
  }

  /** Pays for bytes as they are stored. */
  void fetch(long stored) throws Unavailable {
    bytes.spend(stored);
  }

  /** Pays for decoded bytes: beforehand wherever the format tells their number. */
  void decode(long amount) throws Unavailable {
    if (amount < 0 || amount > MAX_DECODED - decoded) {
      throw Unavailable.tooLarge();
    }
    decoded += amount;
    bytes.spend(amount);
  }
}
