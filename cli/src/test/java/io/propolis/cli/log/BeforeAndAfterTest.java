package io.propolis.cli.log;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BeforeAndAfterTest {
  private static final String HELD = "propolis.statement.0000000000000001.mode=repairs";

  private final List<String> lines = new ArrayList<>();
  private final Statements statements = new Statements();

  private void ran(int statement, String mode, String fields, double... seconds) {
    for (double each : seconds) {
      lines.add(
          "Propolis ran query q%s: mode=%s; statement=%016x; %sseconds=%s; ended=%s"
              .formatted(
                  lines.size(),
                  mode,
                  statement,
                  fields.isEmpty() ? "" : fields + "; ",
                  each,
                  Instant.ofEpochSecond(1_800_000_000L + lines.size())));
    }
  }

  private BeforeAndAfter compare() {
    ServerLog log = new ServerLog(statements::add);
    lines.forEach(log::accept);
    log.finish();
    return new BeforeAndAfter(statements);
  }

  @ParameterizedTest
  @CsvSource({
    "400, 1000, -900",
    "400, 2000, -600",
    "400, 4000, 0",
    "150, 4000, 0",
    "25,  4000, 225",
    "25,  250,  0",
    "115, 1000, 0",
  })
  void countsOnlyWhatTheInputCannotExplain(double after, long input, double saved) {
    ran(1, "shadow", "input=1000", 100, 100, 100, 100, 100);
    ran(1, "on", "rewrites=A; input=" + input, after, after, after);

    assertThat(compare().saved()).isCloseTo(saved, within(0.1));
  }

  @Test
  void readingMoreRowsIsNoExcuse() {
    ran(1, "shadow", "input=10; rows=10; task=50", 100);
    ran(1, "on", "rewrites=A; input=10; rows=40; task=200", 400);

    assertThat(compare().slower()).map(Change::controlLine).containsExactly(HELD);
  }

  @Test
  void oneRunThatWaitedInAQueueIsNoLoss() {
    ran(1, "shadow", "task=50", 100, 100, 100);
    ran(1, "on", "rewrites=A; task=50", 900);

    assertThat(compare().slower()).isEmpty();
  }

  @Test
  void moreTaskTimeForTheSameDurationIsALoss() {
    ran(1, "shadow", "task=50", 100, 100, 100);
    ran(1, "on", "rewrites=A; task=250", 100, 100, 100);

    BeforeAndAfter times = compare();
    assertThat(times.slower()).hasSize(1);
    assertThat(times.taskSecondsSaved()).isCloseTo(-600, within(0.1));
  }

  @Test
  void findsTheOneLossAmongAThousandNoisyStatementsOnABusierCluster() {
    Random random = new Random(1);
    for (int night = 0; night < 14; night++) {
      for (int statement = 1; statement <= 1000; statement++) {
        double factor = night < 7 ? 1 : statement == 1 ? 8 : 2;
        double seconds = 100 * factor * Math.exp(0.25 * random.nextGaussian());
        ran(statement, night < 7 ? "shadow" : "on", statement <= 700 ? "rewrites=A" : "", seconds);
      }
    }
    Collections.reverse(lines);

    BeforeAndAfter times = compare();
    assertThat(times.slower()).map(Change::controlLine).containsExactly(HELD);
    assertThat(times.faster()).isEmpty();
    assertThat(times.drift).isCloseTo(2, within(0.1));
  }

  @Test
  void samplingIsNoPartOfStockHivesTime() {
    ran(1, "shadow", "sampling=5", 25, 25, 25);
    ran(1, "on", "rewrites=A; sampling=5", 8, 8, 8);
    ran(2, "on", "sampling=2", 9);

    assertThat(compare().saved()).isCloseTo(3 * 12 - 2, within(0.1));
  }

  @Test
  void aLossThatCameWithARepairGetsNoLineToPaste() {
    ran(1, "shadow", "", 100, 100, 100);
    ran(1, "repairs", "repairs=R", 400, 400, 400);
    ran(1, "on", "rewrites=A; repairs=R", 400, 400, 400);

    assertThat(compare().slower())
        .map(Change::controlLine)
        .singleElement()
        .asString()
        .startsWith("# ")
        .endsWith(".rules.disabled=R");
  }

  @Test
  void aStatementThatIsHeldBackStaysInTheTotalOnly() {
    ran(1, "repairs", "", 100, 100, 100);
    ran(1, "on", "rewrites=A", 400, 400, 400);
    ran(1, "repairs", "", 100);

    BeforeAndAfter times = compare();
    assertThat(times.slower()).isEmpty();
    assertThat(times.lost()).isCloseTo(900, within(0.1));
  }

  @Test
  void namesFailuresThatShadowModeNeverHad() {
    ran(1, "shadow", "", 100);
    lines.add("Propolis changed query last: A; statement=0000000000000001");
    lines.add(
        "Propolis ran query last: mode=on; statement=0000000000000001; rewrites=A; seconds=3600;"
            + " failed=2027-02-01T00:00:00Z");
    compare();

    assertThat(new LogSummary(statements, 5, false).render().replaceAll(" +", " "))
        .containsSubsequence("Failed or cancelled", "| 0000000000000001 | 1 | 3600.0 | A | last |");
  }

  @Test
  void adHocQueriesNeitherFillTheHeapNorPushOutWhatRecurs() {
    ran(1, "shadow", "", 100, 100);
    for (int adHoc = 0; adHoc < 2 * Statements.MAX_SINGLE; adHoc++) {
      ran(2 + adHoc, "shadow", "", 1);
    }
    for (int run = 0; run < 1000; run++) {
      ran(1, "on", "rewrites=A", 10);
    }

    assertThat(compare().saved()).isCloseTo(90_000, within(1.0));
    assertThat(statements.all()).hasSize(Statements.MAX_SINGLE + 1);
    assertThat(statements.all().get(0).kept(Run.Mode.ON)).hasSize(History.MAX_KEPT);
  }
}
