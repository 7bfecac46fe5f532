package io.propolis.cli.tpcds;

import io.propolis.sandbox.io.InputException;
import java.math.BigDecimal;
import java.nio.file.Path;

/** The size of generated data: about so many gigabytes, were it text. */
public record ScaleFactor(double value) {
  public static final ScaleFactor ONE = new ScaleFactor(1);

  /** Takes what both generators can make. */
  public ScaleFactor {
    if (!(value >= 0.01 && value <= 100_000)) {
      throw new InputException("The scale must be from 0.01 to 100000, not " + value);
    }
  }

  /** Returns the folder for this scale's data, given that of scale 1. */
  Path folder(Path ofScale1) {
    return equals(ONE) ? ofScale1 : ofScale1.resolve("scale-" + this);
  }

  /** Returns the database for this scale's tables, given that of scale 1. */
  String database(String ofScale1) {
    return equals(ONE) ? ofScale1 : ofScale1 + "_scale_" + toString().replace('.', '_');
  }

  /** Returns the line that tells why the first run takes long. */
  String generating(String benchmark, Path folder) {
    return "Generating %s scale %s in %s: about %d MB, once"
        .formatted(benchmark, this, folder, Math.round(value * 250));
  }

  @Override
  public String toString() {
    return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
  }
}
