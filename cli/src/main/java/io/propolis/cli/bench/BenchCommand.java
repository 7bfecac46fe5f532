package io.propolis.cli.bench;

import static java.util.stream.Collectors.joining;

import io.propolis.cli.exit.ExitCode;
import io.propolis.cli.measure.Figures;
import io.propolis.cli.measure.Mode;
import io.propolis.cli.measure.Rounds;
import io.propolis.cli.measure.TextTable;
import io.propolis.cli.tpcds.ScaleFactor;
import io.propolis.cli.tpcds.Variant;
import io.propolis.sandbox.hive.EmbeddedHive;
import io.propolis.sandbox.hive.EmbeddedSession;
import io.propolis.sandbox.hive.HiveSession;
import io.propolis.sandbox.io.InputException;
import io.propolis.sandbox.io.Progress;
import io.propolis.sandbox.script.Script;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code propolis bench}: the report goes to standard output, progress to standard error. */
@Command(
    name = "bench",
    description = {
      "Times query shapes, ETL statements, TPC-DS and TPC-H, off against on, and compares rows.",
      "With no NAME it runs the shapes. The data is generated once, in .sandbox/tpcds or the folder"
          + " that PROPOLIS_TPCDS names."
    },
    subcommands = {
      CompileCommand.class,
      PruningCommand.class,
      ScaleCommand.class,
      ReportCommand.class
    })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class BenchCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;
  @Mixin private Selection selection;
  @Mixin private Rounds rounds;

  @Option(
      names = "--contenders",
      paramLabel = "NAME",
      split = "\\s*,\\s*",
      splitSynopsisLabel = ",",
      defaultValue = "stock,plugin,reference",
      description =
          "Of stock, plugin, reference, transpose (stock with hive.transpose.aggr.join=true), tuned"
              + " (stock as distributions ship it), both (tuned, with the plugin) and spark (Spark SQL"
              + " in a JVM of its own, downloaded on first use)."
              + " Default: ${DEFAULT-VALUE}.")
  private Set<Contender> contenders;

  @Option(
      names = "--unchanged",
      paramLabel = "WHAT",
      description =
          "For a query whose plan the plugin leaves as it is: time (default); once, to run it once"
              + " off and once on; or skip.")
  private Benchmark.Unchanged unchanged = Benchmark.Unchanged.TIME;

  @Option(
      names = "--variant",
      paramLabel = "NAME",
      description =
          "The data: standard (default), partitioned, no-column-statistics, no-statistics or"
              + " no-statistics-parquet.")
  private Variant variant = Variant.STANDARD;

  @Option(
      names = "--scale",
      paramLabel = "N",
      description =
          "The scale factor of TPC-DS and TPC-H, such as 10 or 0.01. Each is generated once, and"
              + " takes about 250 MB times N. Default: 1.")
  private double factor = 1;

  @Option(
      names = "--sparkconf",
      paramLabel = "KEY=VALUE",
      description = "Sets a spark.sql setting for the contender spark.")
  private Map<String, String> sparkSettings = new LinkedHashMap<>();

  @Option(
      names = "--references",
      paramLabel = "DIR",
      description = "Takes a query's reference rewrite from DIR/NAME.sql, where that exists.")
  private @Nullable Path references;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "Where results.jsonl, .md and .svg go. Default: .sandbox/bench.")
  private Path folder = defaultFolder();

  @Option(names = "--list", description = "Lists the queries and runs nothing.")
  private boolean list;

  static Path defaultFolder() {
    return EmbeddedHive.directory().resolve("bench");
  }

  @Override
  public Integer call() throws IOException {
    PrintWriter out = spec.commandLine().getOut();
    if (list) {
      out.print(
          new TextTable<>(selection.or(Workloads.SHAPES, Workloads.TPCDS))
              .text("Name", Workload::name)
              .text("Group", Workload::group));
      return ExitCode.OK;
    }
    if (!variant.hasData()) {
      throw new InputException(variant + " has no rows to time; it is for `bench compile`");
    }
    List<Workload> workloads = withReferences(selection.or(Workloads.SHAPES));
    ScaleFactor scale = new ScaleFactor(factor);
    for (Workload workload : workloads) {
      if (!scale.equals(ScaleFactor.ONE) && !Tables.of(workload).isGenerated()) {
        throw new InputException(
            "--scale is for TPC-DS and TPC-H; the group " + workload.group() + " has one size");
      }
    }
    if (contenders.contains(Contender.SPARK)) {
      Spark.requireInstalled();
    }
    return new Report(measure(workloads, scale)).publish(folder, out);
  }

  private List<Result> measure(List<Workload> workloads, ScaleFactor scale) throws IOException {
    ResultFile file = ResultFile.create(folder);
    PrintWriter err = spec.commandLine().getErr();
    try (Spark spark = new Spark(sparkSettings, err)) {
      Tables first = workloads.stream().map(Tables::of).findFirst().orElse(Tables.TPCDS);
      warmUp(first, scale, spark, err);
      return selection.measureEach(
          workloads,
          variant,
          scale,
          err,
          (session, workload) -> {
            Result result =
                new Benchmark(session, spark, workload, scale).run(contenders, rounds, unchanged);
            file.append(result);
            err.println(inBrief(result));
            return result;
          });
    }
  }

  private List<Workload> withReferences(List<Workload> workloads) {
    Path given = references;
    if (given == null) {
      return workloads;
    }
    if (!Files.isDirectory(given)) {
      throw new InputException(given + ": no such folder");
    }
    return workloads.stream()
        .map(each -> withReference(each, given.resolve(each.name() + ".sql")))
        .toList();
  }

  private static Workload withReference(Workload workload, Path file) {
    return Files.exists(file)
        ? workload.withReference(
            Workload.ofShape(file.toString(), workload.group(), Script.read(file)).query())
        : workload;
  }

  /**
   * Loads and compiles each engine's common paths, so that the first query does not pay for them.
   */
  private void warmUp(Tables tables, ScaleFactor scale, Spark spark, PrintWriter err)
      throws IOException {
    List<Workload> queries = new Workloads().select(tables.warmUp());
    try (EmbeddedSession session = Mode.ON.applyTo(selection.open(tables, variant, scale, err))) {
      warmUp(session, queries, err);
      if (contenders.contains(Contender.SPARK) && tables.isGenerated()) {
        warmUp(spark.beside(session), queries, err);
      }
    }
  }

  private static void warmUp(HiveSession engine, List<Workload> queries, PrintWriter err) {
    Progress.during(
        err,
        "Warming up",
        () -> queries.stream().map(each -> engine.execute(each.query())).toList());
  }

  private static String inBrief(Result result) {
    String times =
        result.costs().entrySet().stream()
            .map(cost -> cost.getKey() + " " + Figures.seconds(cost.getValue().seconds()) + " s")
            .collect(joining(", "));
    return "%s: %s %s%s"
        .formatted(
            result.title(),
            times,
            result.changed() ? result.rules() : "(same plan)",
            result.problems().isEmpty() ? "" : " FAILED");
  }
}
