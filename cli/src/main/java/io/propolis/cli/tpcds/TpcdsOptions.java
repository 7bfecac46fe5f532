package io.propolis.cli.tpcds;

import io.propolis.sandbox.hive.EmbeddedSession;
import java.io.PrintWriter;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that start a command's session in a benchmark's database. */
public final class TpcdsOptions {
  @Option(
      names = "--tpcds",
      description =
          "Starts in the TPC-DS scale 1 database. Its data is generated once, in .sandbox/tpcds or"
              + " the folder that PROPOLIS_TPCDS names.")
  private boolean standard;

  @Option(
      names = "--tpch",
      description = "Starts in the TPC-H scale 1 database, which is kept beside it.")
  private boolean tpch;

  @Option(
      names = "--variant",
      paramLabel = "NAME",
      description = "Starts in another form of TPC-DS, or of TPC-H: ${COMPLETION-CANDIDATES}.")
  private @Nullable Variant variant;

  public boolean isGiven() {
    return standard || tpch || variant != null;
  }

  /** Does nothing if no option is given. */
  public void applyTo(EmbeddedSession session, PrintWriter progress) {
    Variant form = variant == null ? Variant.STANDARD : variant;
    if (tpch) {
      Tpch.use(session, form, progress);
    } else if (isGiven()) {
      Tpcds.use(session, form, progress);
    }
  }
}
