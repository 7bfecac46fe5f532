package io.propolis.cli.bench;

import static io.propolis.cli.bench.Contender.PLUGIN;
import static io.propolis.cli.bench.Contender.STOCK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.propolis.cli.exit.ExitCode;
import io.propolis.cli.measure.Timed;
import io.propolis.sandbox.tez.DagTimes;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

class ReportTest {
  private static final Result FASTER =
      result("a<b", true, Map.of(STOCK, cost(7.0, 8.0, 90.0), PLUGIN, cost(2.0, 2.0, 2.0)));
  private static final Result RUN_ONCE = result("once", false, Map.of(STOCK, cost(10.0)));
  private static final Result SPREAD =
      result(
          "spread",
          true,
          Map.of(
              STOCK, costOfDags(List.of(List.of(5000L, 1000L), List.of(1000L))),
              PLUGIN, costOfDags(List.of(List.of(2000L, 2000L, 1500L)))));
  private static final Result SKIPPED = result("skipped", false, Map.of());

  @TempDir Path folder;

  private static Cost cost(Double... seconds) {
    return new Cost(List.of(seconds), 1, 2, 3, 4, null, null);
  }

  /** The cost of a run whose DAGs each have one vertex with these tasks. */
  private static Cost costOfDags(List<List<Long>> taskMillis) {
    List<DagTimes> dags =
        taskMillis.stream()
            .map(tasks -> new DagTimes(Map.of("Map 1", new DagTimes.Vertex(List.of(), tasks))))
            .toList();
    return Cost.of(List.of(new Timed<>(new Usage(1, Map.of(), dags), 1)));
  }

  private static Result result(String name, boolean changed, Map<Contender, Cost> costs) {
    return new Result(
        name, "group", 1, changed, List.of(), costs, Result.Agreement.EQUAL, List.of());
  }

  @Test
  void anUnchangedPlanCountsAsStockAndASkippedOneNotAtAll() {
    List<Total> totals = Total.of("group", List.of(FASTER, RUN_ONCE, SKIPPED)).toList();
    assertThat(totals).extracting(Total::contender).containsExactly(PLUGIN);
    assertThat(totals.get(0).saving(Cost::seconds)).isEqualTo((8.0 + 10) / (2 + 10));
    assertThat(totals.get(0).geometricMean()).isCloseTo(2, within(1e-9));
    assertThat(totals.get(0).worst()).isEqualTo(1);
  }

  @Test
  void rowsShowOnlyWhatWasMeasured() {
    Report report = new Report(List.of(FASTER, RUN_ONCE));
    assertThat(report.markdown())
        .startsWith(
            """
            ### Wall time in seconds, and speed-up over stock Hive

            | Query | Runs | Stock | Plugin | Speed-up | Check      | Rules     |
            | ----- | ---: | ----: | -----: | -------: | ---------- | --------- |
            | a<b   |    3 |  8.00 |   2.00 |    4.00x | equal rows |           |
            | once  |    1 | 10.00 |        |          |            | same plan |
            """);
    assertThat(report.chart()).contains(">a&lt;b<", ">4.00x<").doesNotContain("once");
  }

  @Test
  void aProblemIsPrintedAndFailsTheRun() throws IOException {
    Result wrong =
        new Result(
            "q",
            "group",
            1,
            true,
            List.of(),
            Map.of(),
            Result.Agreement.EQUAL,
            List.of("rows differ"));
    StringWriter out = new StringWriter();
    assertThat(new Report(List.of(wrong)).publish(folder, new PrintWriter(out)))
        .isEqualTo(ExitCode.FAILED);
    assertThat(out.toString()).contains("FAILED", "q: rows differ");
  }

  @Test
  void resultsSurviveTheFile() {
    ResultFile file = ResultFile.create(folder.resolve("new"));
    file.append(FASTER);
    file.append(SKIPPED);
    file.append(SPREAD);
    assertThat(file.read()).containsExactly(FASTER, SKIPPED, SPREAD);
  }

  @Test
  void resultsOfDifferentScalesStayApart() {
    Result small =
        new Result(
            "once",
            "group",
            0.01,
            false,
            List.of(),
            FASTER.costs(),
            Result.Agreement.EQUAL,
            List.of());
    ResultFile file = ResultFile.create(folder);
    file.append(RUN_ONCE);
    file.append(small);
    assertThat(file.path()).content().contains("\"scale\":1.0", "\"scale\":0.01");
    StringWriter out = new StringWriter();
    new CommandLine(new ReportCommand())
        .setOut(new PrintWriter(out))
        .execute(file.path().toString(), "--out", folder.toString());
    assertThat(out.toString())
        .contains("| once   ", "| once at scale 0.01 |", "| group   ", "| group at scale 0.01 |");
  }

  @Test
  void theChainsOfAStatementsDagsAddUp() {
    assertThat(new Report(List.of(SPREAD, FASTER)).markdown())
        .contains(
            """
            | Query  | Stock work | Stock chain | Plugin work | Plugin chain | Over stock |
            | ------ | ---------: | ----------: | ----------: | -----------: | ---------: |
            | spread |       7.00 |        6.00 |        5.50 |         2.00 |      3.00x |

            """);
    assertThat(new Report(List.of(SPREAD)).markdown()).contains("Shorter chain");
    assertThat(costOfDags(List.of()).chainSeconds()).isNull();
  }

  @Test
  void aFileWithoutTaskTimesOpensWhole() throws IOException {
    String line =
        """
        {"name":"once","group":"group","changed":false,"rules":[],"costs":{"STOCK":{"runs":[10.0],\
        "cpuSeconds":1.0,"shuffledBytes":2.0,"rowsRead":3.0,"partitionsRead":4.0}},\
        "agreement":"EQUAL","problems":[]}
        """;
    List<Result> read = new ResultFile(Files.writeString(folder.resolve("old"), line)).read();
    assertThat(read).containsExactly(RUN_ONCE);
    assertThat(new Report(read).markdown()).doesNotContain("chain");
  }

  @Test
  void thePublishedResultsOpenWhole() throws IOException {
    try (Stream<Path> files = Files.list(Path.of("../docs/results"))) {
      assertThat(files.toList())
          .isNotEmpty()
          .allSatisfy(
              file ->
                  assertThat(new ResultFile(file).read()).hasSameSizeAs(Files.readAllLines(file)));
    }
  }

  @Test
  void countersAreSummedOverVertices() {
    Map<String, Long> counters =
        Map.of(
            "RECORDS_IN_Map_1", 5L,
            "RECORDS_IN_Map_12", 6L,
            "SHUFFLE_BYTES", 7L,
            "SHUFFLE_BYTES_TO_MEM", 100L);
    Cost cost = Cost.of(List.of(new Timed<>(new Usage(1, counters, List.of()), 1)));
    assertThat(cost.rowsRead()).isEqualTo(11);
    assertThat(cost.shuffledBytes()).isEqualTo(7);
  }
}
