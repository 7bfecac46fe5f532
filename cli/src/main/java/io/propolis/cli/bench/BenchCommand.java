package io.propolis.cli.bench;

import static java.util.stream.Collectors.joining;

import io.propolis.cli.exit.ExitCode;
import io.propolis.cli.measure.Figures;
import io.propolis.cli.measure.Mode;
import io.propolis.cli.measure.Rounds;
import io.propolis.cli.measure.TextTable;
import io.propolis.cli.tpcds.Variant;
import io.propolis.sandbox.hive.EmbeddedHive;
import io.propolis.sandbox.hive.EmbeddedSession;
import io.propolis.sandbox.io.InputException;
import io.propolis.sandbox.io.Progress;
import io.propolis.sandbox.script.Script;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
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
      "Times query shapes, ETL statements and TPC-DS at scale 1, off against on, and compares rows.",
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
              + " (stock as distributions ship it) and both (tuned, with the plugin)."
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
    ResultFile file = ResultFile.create(folder);
    PrintWriter err = spec.commandLine().getErr();
    warmUp(workloads.stream().map(Tables::of).findFirst().orElse(Tables.TPCDS), err);
    List<Result> results =
        selection.measureEach(
            workloads,
            variant,
            err,
            (session, workload) -> {
              Result result = new Benchmark(session, workload).run(contenders, rounds, unchanged);
              file.append(result);
              err.println(inBrief(result));
              return result;
            });
    return new Report(results).publish(folder, out);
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

  /** Loads and compiles Hive's common paths, so that the first query does not pay for them. */
  private void warmUp(Tables tables, PrintWriter err) throws IOException {
    List<Workload> queries = new Workloads().select(tables.warmUp());
    try (EmbeddedSession session = Mode.ON.applyTo(selection.open(tables, variant, err))) {
      Progress.during(
          err,
          "Warming up",
          () -> queries.stream().map(each -> session.execute(each.query())).toList());
    }
  }

  private static String inBrief(Result result) {
    String times =
        result.costs().entrySet().stream()
            .map(cost -> cost.getKey() + " " + Figures.seconds(cost.getValue().seconds()) + " s")
            .collect(joining(", "));
    return "%s: %s %s%s"
        .formatted(
            result.name(),
            times,
            result.changed() ? result.rules() : "(same plan)",
            result.problems().isEmpty() ? "" : " FAILED");
  }
}
