package io.propolis.cli.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code propolis bench report}: one report from several runs, or from one that was cut short. */
@Command(name = "report", description = "Makes the tables and the chart from saved results.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ReportCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(
      paramLabel = "FILE",
      arity = "1..*",
      description =
          "A results.jsonl. A later result for a query replaces an earlier one of the same scale.")
  private List<Path> files = new ArrayList<>();

  @Option(
      names = "--only",
      paramLabel = "NAME",
      split = "\\s*,\\s*",
      splitSynopsisLabel = ",",
      description = "Reports just these queries or groups.")
  private List<String> only = new ArrayList<>();

  @Option(names = "--out", paramLabel = "DIR", description = "Default: .sandbox/bench.")
  private Path folder = BenchCommand.defaultFolder();

  @Override
  public Integer call() throws IOException {
    Map<String, Result> latest = new LinkedHashMap<>();
    files.stream()
        .flatMap(file -> new ResultFile(file).read().stream())
        .filter(this::isWanted)
        .forEach(result -> latest.put(result.title(), result));
    return new Report(List.copyOf(latest.values())).publish(folder, spec.commandLine().getOut());
  }

  private boolean isWanted(Result result) {
    return only.isEmpty()
        || only.stream()
            .anyMatch(
                word ->
                    word.equalsIgnoreCase(result.name()) || word.equalsIgnoreCase(result.group()));
  }
}
