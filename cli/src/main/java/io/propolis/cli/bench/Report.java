package io.propolis.cli.bench;

import static io.propolis.cli.bench.Contender.PLUGIN;
import static io.propolis.cli.bench.Contender.REFERENCE;
import static io.propolis.cli.bench.Contender.STOCK;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.propolis.cli.exit.ExitCode;
import io.propolis.cli.measure.BarChart;
import io.propolis.cli.measure.Figures;
import io.propolis.cli.measure.TextTable;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** Results as Markdown tables and a chart. */
record Report(List<Result> results) {
  private static final double MILLION = 1e6;

  /** Prints the tables, writes them and the chart to a folder, and gives the exit code. */
  int publish(Path folder, PrintWriter out) throws IOException {
    String markdown = markdown();
    out.print(markdown);
    Files.writeString(Files.createDirectories(folder).resolve("results.md"), markdown);
    Files.writeString(folder.resolve("results.svg"), chart());
    for (Result result : results) {
      result.problems().forEach(problem -> out.printf("%n%s: %s%n", result.title(), problem));
    }
    out.printf("%nTables and chart: %s%n", folder.resolve("results.{md,svg}"));
    boolean clean = results.stream().allMatch(result -> result.problems().isEmpty());
    return clean ? ExitCode.OK : ExitCode.FAILED;
  }

  String markdown() {
    return """
    ### Wall time in seconds, and speed-up over stock Hive

    %s
    %s### Work done, stock / plugin

    %s
    ### Groups

    %s\
    """
        .formatted(times(), tasks(), work(), groups());
  }

  /** Shows the queries whose plan changed, fastest first. */
  String chart() {
    return BarChart.ofSpeedUps(
        "Speed-up over stock Hive, log scale. Bar: Propolis. Tick: reference rewrite.",
        results.stream()
            .filter(result -> result.changed() && Double.isFinite(result.speedUp(PLUGIN)))
            .map(
                each ->
                    new BarChart.Bar(each.title(), each.speedUp(PLUGIN), each.speedUp(REFERENCE)))
            .sorted(Comparator.comparingDouble(BarChart.Bar::value).reversed())
            .toList());
  }

  private TextTable<Result> times() {
    TextTable<Result> table = new TextTable<>(results).text("Query", Result::title);
    table.number("Runs", Report::runs);
    table.number("Stock", result -> Figures.seconds(result.seconds(STOCK)));
    for (Contender rival : EnumSet.complementOf(EnumSet.of(STOCK))) {
      table.number(
          rival.title(), result -> Figures.seconds(measured(result, rival, Cost::seconds)));
      table.number(
          "Speed-up",
          result -> Figures.ratio(result.seconds(STOCK) / measured(result, rival, Cost::seconds)));
    }
    return table
        .text("Check", Report::check)
        .text(
            "Rules", result -> result.changed() ? String.join(", ", result.rules()) : "same plan");
  }

  /** Returns a whole section, or nothing if no result has task times. */
  private String tasks() {
    List<Result> timed = results.stream().filter(Report::hasTaskTimes).toList();
    TextTable<Result> table = new TextTable<>(timed).text("Query", Result::title);
    for (Contender each : Contender.values()) {
      table.number(
          each.title() + " work", result -> Figures.seconds(measured(result, each, Cost::work)));
      table.number(
          each.title() + " chain", result -> Figures.seconds(measured(result, each, Cost::chain)));
      if (each != STOCK) {
        table.number(
            "Over stock",
            result ->
                Figures.ratio(
                    result.figure(STOCK, Cost::chain) / measured(result, each, Cost::chain)));
      }
    }
    return timed.isEmpty()
        ? ""
        : "### Task time in seconds, and the chain's speed-up over stock Hive\n\n" + table + "\n";
  }

  private static boolean hasTaskTimes(Result result) {
    return result.costs().values().stream().anyMatch(cost -> cost.chainSeconds() != null);
  }

  /**
   * A row shows only what was measured, though a group's total counts stock's time for the rest.
   */
  private static double measured(
      Result result, Contender contender, ToDoubleFunction<Cost> figure) {
    return result.costs().containsKey(contender) ? result.figure(contender, figure) : Double.NaN;
  }

  private static String runs(Result result) {
    return result.costs().values().stream()
        .findAny()
        .map(cost -> "" + cost.runs().size())
        .orElse("");
  }

  private static String check(Result result) {
    if (!result.problems().isEmpty()) {
      return "FAILED";
    }
    return switch (result.agreement()) {
      case EQUAL -> result.costs().size() > 1 ? "equal rows" : "";
      case OTHER_TIES -> "equal up to ties";
      case REPAIRED -> "rows repaired";
    };
  }

  private TextTable<Result> work() {
    return new TextTable<>(
            results.stream().filter(each -> each.costs().containsKey(PLUGIN)).toList())
        .text("Query", Result::title)
        .number("CPU s", result -> pair(result, "%.1f", Cost::cpuSeconds))
        .number(
            "Shuffled MB", result -> pair(result, "%.2f", cost -> cost.shuffledBytes() / MILLION))
        .number("Rows read", result -> pair(result, "%,.0f", Cost::rowsRead))
        .number("Partitions read", result -> pair(result, "%.0f", Cost::partitionsRead));
  }

  private static String pair(Result result, String pattern, ToDoubleFunction<Cost> figure) {
    return Figures.format(pattern, result.figure(STOCK, figure))
        + " / "
        + Figures.format(pattern, result.figure(PLUGIN, figure));
  }

  private TextTable<Total> groups() {
    Map<String, List<Result>> groups =
        results.stream().collect(groupingBy(Result::groupTitle, LinkedHashMap::new, toList()));
    List<Total> totals =
        groups.entrySet().stream()
            .flatMap(group -> Total.of(group.getKey(), group.getValue()))
            .toList();
    return new TextTable<>(totals)
        .text("Group", Total::group)
        .text("Contender", total -> total.contender().title())
        .number("Queries", total -> Integer.toString(total.results().size()))
        .number("Stock s", total -> Figures.seconds(total.sum(STOCK, Cost::seconds)))
        .number("Its s", total -> Figures.seconds(total.sum(total.contender(), Cost::seconds)))
        .number("Together", total -> Figures.ratio(total.saving(Cost::seconds)))
        .number("Geometric mean", total -> Figures.ratio(total.geometricMean()))
        .number("Worst", total -> Figures.ratio(total.worst()))
        .number("Shorter chain", total -> Figures.ratio(total.saving(Cost::chain)))
        .number("Less CPU", total -> Figures.ratio(total.saving(Cost::cpuSeconds)))
        .number("Less shuffle", total -> Figures.ratio(total.saving(Cost::shuffledBytes)));
  }
}
