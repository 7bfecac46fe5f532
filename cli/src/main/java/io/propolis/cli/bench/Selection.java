package io.propolis.cli.bench;

import io.propolis.cli.tpcds.ScaleFactor;
import io.propolis.cli.tpcds.Variant;
import io.propolis.sandbox.hive.EmbeddedHive;
import io.propolis.sandbox.hive.EmbeddedSession;
import io.propolis.sandbox.io.Progress;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments that all benchmark commands share: which queries, under which settings. */
public final class Selection {
  @Parameters(
      paramLabel = "NAME",
      split = ",",
      description =
          "A shape, a TPC-DS query such as q80, one of TPC-H such as h18, a group (shapes, tpcds, tpch, etl, load, or a folder of shapes"
              + " such as join), tpcds-sample for q5, q10 and so on to q95, or the path of a shape's file.")
  private List<String> names = new ArrayList<>();

  @Option(
      names = "--hiveconf",
      paramLabel = "KEY=VALUE",
      description = "Sets a Hive or Propolis setting for all contenders.")
  private Map<String, String> settings = new LinkedHashMap<>();

  @Option(
      names = "--warehouse",
      paramLabel = "DIR",
      description =
          "Keeps the tables in this folder, so that etl, skew and star are loaded only once.")
  private @Nullable Path warehouse;

  /** The workloads named; TPC-DS if none is. */
  public List<Workload> orTpcds() throws IOException {
    return or(Workloads.TPCDS);
  }

  List<Workload> or(String... groups) throws IOException {
    return new Workloads().select(names.isEmpty() ? List.of(groups) : names);
  }

  /** Opens a session in the variant's database. */
  EmbeddedSession open(Tables tables, Variant variant, ScaleFactor scale, PrintWriter progress) {
    EmbeddedSession session =
        Progress.during(progress, "Starting Hive", this::start)
            .openSession(Map.of(EmbeddedHive.RESULTS_CACHE, "false"));
    tables.use(session, variant, scale, progress);
    settings.forEach(session::set);
    return session;
  }

  private EmbeddedHive start() {
    return warehouse == null ? EmbeddedHive.get() : EmbeddedHive.persistent(warehouse);
  }

  /** Measures each workload. One with set-up gets its own session, since it may change settings. */
  public <T> List<T> measureEach(
      List<Workload> workloads,
      Variant variant,
      ScaleFactor scale,
      PrintWriter progress,
      BiFunction<EmbeddedSession, Workload, T> measure) {
    List<T> results = new ArrayList<>();
    Map<Tables, EmbeddedSession> shared = new LinkedHashMap<>();
    try {
      for (Workload workload : workloads) {
        try (EmbeddedSession own =
            workload.setup().isEmpty()
                ? null
                : open(Tables.of(workload), variant, scale, progress)) {
          EmbeddedSession session =
              own != null
                  ? own
                  : shared.computeIfAbsent(
                      Tables.of(workload), tables -> open(tables, variant, scale, progress));
          String step =
              "%s (%d of %d)".formatted(workload.name(), results.size() + 1, workloads.size());
          results.add(Progress.during(progress, step, () -> measure.apply(session, workload)));
        }
      }
    } finally {
      shared.values().forEach(EmbeddedSession::close);
    }
    return results;
  }
}
