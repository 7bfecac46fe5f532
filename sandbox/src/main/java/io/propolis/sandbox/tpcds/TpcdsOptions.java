package io.propolis.sandbox.tpcds;

import io.propolis.sandbox.hive.EmbeddedSession;
import java.io.PrintWriter;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that start a command's session in the TPC-DS database. */
public final class TpcdsOptions {
  @Option(
      names = "--tpcds",
      description =
          "Starts in the TPC-DS scale 1 database. Its data is generated once, in .sandbox/tpcds or"
              + " the folder that PROPOLIS_TPCDS names.")
  private boolean standard;

  @Option(
      names = "--variant",
      paramLabel = "NAME",
      description = "Starts in another form of TPC-DS: ${COMPLETION-CANDIDATES}.")
  private @Nullable Variant variant;

  public boolean isGiven() {
    return standard || variant != null;
  }

  /** Does nothing if neither option is given. */
  public void applyTo(EmbeddedSession session, PrintWriter progress) {
    if (isGiven()) {
      Tpcds.use(session, variant == null ? Variant.STANDARD : variant, progress);
    }
  }
}
