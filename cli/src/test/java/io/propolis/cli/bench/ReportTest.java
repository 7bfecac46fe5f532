package io.propolis.cli.bench;

import static io.propolis.cli.bench.Contender.PLUGIN;
import static io.propolis.cli.bench.Contender.STOCK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.propolis.cli.exit.ExitCode;
import io.propolis.cli.measure.Timed;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportTest {
  private static final Result FASTER =
      result("a<b", true, Map.of(STOCK, cost(7.0, 8.0, 90.0), PLUGIN, cost(2.0, 2.0, 2.0)));
  private static final Result RUN_ONCE = result("once", false, Map.of(STOCK, cost(10.0)));
  private static final Result SKIPPED = result("skipped", false, Map.of());

  @TempDir Path folder;

  private static Cost cost(Double... seconds) {
    return new Cost(List.of(seconds), 1, 2, 3, 4);
  }

  private static Result result(String name, boolean changed, Map<Contender, Cost> costs) {
    return new Result(name, "group", changed, List.of(), costs, Result.Agreement.EQUAL, List.of());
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
    assertThat(file.read()).containsExactly(FASTER, SKIPPED);
  }

  @Test
  void countersAreSummedOverVertices() {
    Map<String, Long> counters =
        Map.of(
            "RECORDS_IN_Map_1", 5L,
            "RECORDS_IN_Map_12", 6L,
            "SHUFFLE_BYTES", 7L,
            "SHUFFLE_BYTES_TO_MEM", 100L);
    Cost cost = Cost.of(List.of(new Timed<>(new Usage(1, counters), 1)));
    assertThat(cost.rowsRead()).isEqualTo(11);
    assertThat(cost.shuffledBytes()).isEqualTo(7);
  }
}
