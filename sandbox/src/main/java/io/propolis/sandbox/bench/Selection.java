package io.propolis.sandbox.bench;

import io.propolis.sandbox.cli.Progress;
import io.propolis.sandbox.hive.EmbeddedHive;
import io.propolis.sandbox.hive.EmbeddedSession;
import io.propolis.sandbox.tpcds.Tpcds;
import io.propolis.sandbox.tpcds.Variant;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments that all benchmark commands share: which queries, under which settings. */
public final class Selection {
  @Parameters(
      paramLabel = "NAME",
      split = ",",
      description =
          "A shape, a TPC-DS query such as q80, a group (shapes, tpcds, or a folder of shapes"
              + " such as join), or the path of a shape's file.")
  private List<String> names = new ArrayList<>();

  @Option(
      names = "--hiveconf",
      paramLabel = "KEY=VALUE",
      description = "Sets a Hive or Propolis setting for all contenders.")
  private Map<String, String> settings = new LinkedHashMap<>();

  /** The workloads named; TPC-DS if none is. */
  public List<Workload> orTpcds() throws IOException {
    return or(Workloads.TPCDS);
  }

  List<Workload> or(String... groups) throws IOException {
    return new Workloads().select(names.isEmpty() ? List.of(groups) : names);
  }

  /** Opens a session in the variant's database. */
  EmbeddedSession open(Variant variant, PrintWriter progress) {
    EmbeddedSession session =
        Progress.during(progress, "Starting Hive", EmbeddedHive::get).openSession();
    Tpcds.use(session, variant, progress);
    settings.forEach(session::set);
    return session;
  }

  /** Measures each workload. One with set-up gets its own session, since it may change settings. */
  public <T> List<T> measureEach(
      List<Workload> workloads,
      Variant variant,
      PrintWriter progress,
      BiFunction<EmbeddedSession, Workload, T> measure) {
    List<T> results = new ArrayList<>();
    try (EmbeddedSession shared = open(variant, progress)) {
      for (Workload workload : workloads) {
        try (EmbeddedSession own = workload.setup().isEmpty() ? null : open(variant, progress)) {
          EmbeddedSession session = own == null ? shared : own;
          String step =
              "%s (%d of %d)".formatted(workload.name(), results.size() + 1, workloads.size());
          results.add(Progress.during(progress, step, () -> measure.apply(session, workload)));
        }
      }
    }
    return results;
  }
}
