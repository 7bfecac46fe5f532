package io.propolis.qtest;

import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.cli.Main;
import io.propolis.cli.exit.ExitCode;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** That {@code propolis qtest} fails when it should, on suites made for the purpose. */
class QTestCommandTest {
  private static final String TABLES = "CREATE TABLE f (k INT, v INT);\nCREATE TABLE d (k INT);\n";
  private static final String ROWS = "INSERT INTO f VALUES (1, 2);\nINSERT INTO d VALUES (1);\n";
  private static final String FROM =
      " FROM (SELECT k, sum(v) s FROM f GROUP BY k) g WHERE k IN (SELECT k FROM d);\n";

  @TempDir Path suite;
  private String output;

  @Test
  void writesHivesFormatAndThenShowsADifference() throws IOException {
    write("data/files/words.txt", "b\na\n");
    write(
        "data/files/datasets/words/load.hive.sql",
        "CREATE TABLE words (w STRING); LOAD DATA LOCAL INPATH '${hiveconf:test.data.dir}/words.txt' INTO TABLE words;");
    positive("--! qt:dataset:words\n-- SORT_QUERY_RESULTS\nSELECT w FROM words;\n");
    Path golden = suite.resolve("ql/src/test/results/clientpositive/llap/t.q.out");

    assertThat(qtest()).isEqualTo(ExitCode.FAILED);
    assertThat(output).contains("There is no " + golden);
    assertThat(qtest("-Dtest.output.overwrite", "-Dqfile=t.q")).isEqualTo(ExitCode.OK);
    assertThat(golden)
        .hasContent(
            """
            PREHOOK: query: SELECT w FROM words
            PREHOOK: type: QUERY
            PREHOOK: Input: default@words
            #### A masked pattern was here ####
            POSTHOOK: query: SELECT w FROM words
            POSTHOOK: type: QUERY
            POSTHOOK: Input: default@words
            #### A masked pattern was here ####
            a
            b
            """);
    assertThat(qtest()).isEqualTo(ExitCode.OK);

    write("data/files/words.txt", "c\na\n");
    assertThat(qtest()).isEqualTo(ExitCode.FAILED);
    assertThat(output.lines()).containsSequence("   a", "  -b", "  +c");
    assertThat(qtest("--rows-only")).isEqualTo(ExitCode.FAILED);
    assertThat(output)
        .contains("t.q:3: the rows are not the golden file's: 1 missing, 1 unexpected");
  }

  @Test
  void aNegativeTestMustFailAndAPositiveOneMustNot() throws IOException {
    write(
        "ql/src/test/queries/clientnegative/fails.q",
        "SELECT * FROM absent;\nSELECT 'not reached';\n");
    write("ql/src/test/queries/clientnegative/runs.q", "SELECT 1;\n");
    positive("SELECT 1;\n\nSELECT * FROM absent;\n");

    assertThat(qtest("--overwrite")).isEqualTo(ExitCode.FAILED);
    assertThat(output)
        .contains(
            "WRITTEN fails.q",
            "runs.q is a negative test, but no statement failed",
            "t.q:3: FAILED");
    assertThat(suite.resolve("ql/src/test/results/clientnegative/fails.q.out"))
        .hasContent("FAILED: SemanticException [Error 10001]: Line 1:14 Table not found 'absent'");
  }

  @Test
  void reportsEachUnmetDirectiveWithItsLine() throws IOException {
    positive(
        TABLES
            + ROWS
            + "-- propolis:fires PushSemiJoinBelowWindow\nEXPLAIN CBO SELECT *"
            + FROM
            + "set propolis.force=true;\n"
            + "-- propolis:skips PushSemiJoinBelowAggregate\nEXPLAIN SELECT *"
            + FROM
            + "-- propolis:skips PushSemiJoin\nEXPLAIN CBO SELECT *"
            + FROM
            + "-- propolis:declines PushSemiJoinBelowWindow no such reason\nEXPLAIN CBO SELECT *"
            + FROM
            + "-- propolis:fires PushSemiJoinBelowAggregate\nSELECT '${hiveconf:propolis.mode}'"
            + FROM);

    assertThat(qtest("--overwrite")).isEqualTo(ExitCode.FAILED);
    assertThat(output)
        .contains(
            "t.q:6: PushSemiJoinBelowWindow did not fire",
            "t.q:9: PushSemiJoinBelowAggregate fired",
            "t.q:11: no registered rule is named PushSemiJoin",
            "t.q:13: PushSemiJoinBelowWindow did not decline with \"no such reason\"",
            "t.q:15: the rows are not stock Hive's");
  }

  @Test
  void aSkipsFailsEvenIfTheFileSwitchesTheReportOff() throws IOException {
    positive(
        TABLES
            + "set propolis.force=true;\nset propolis.explain=off;\n"
            + "-- propolis:skips PushSemiJoinBelowAggregate\nEXPLAIN CBO SELECT *"
            + FROM);

    assertThat(qtest("--overwrite")).isEqualTo(ExitCode.FAILED);
    assertThat(output).contains("t.q:6: PushSemiJoinBelowAggregate fired");
  }

  /** Only Hive 4.0 has the fault of {@code RepairNarrowedWhen}. */
  @Test
  void holdsStockHiveToTheVersionsThatARepairDeclares() throws IOException {
    positive(
        """
        -- propolis:repairs RepairNullBound
        SELECT 1;
        -- propolis:repairs RepairNarrowedWhen
        SELECT '${hiveconf:propolis.mode}';
        -- propolis:repairs TightenOuterJoin
        SELECT 1;
        """);

    assertThat(qtest("--overwrite")).isEqualTo(ExitCode.FAILED);
    assertThat(output)
        .contains(
            "t.q:2: Hive 4.1.0 returns these rows without RepairNullBound",
            "t.q:4: RepairNarrowedWhen says that Hive 4.1.0 is right, but",
            "t.q:6: no registered repair is named TightenOuterJoin");
  }

  /** A query that selects the mode stands in for a rule that returns wrong rows. */
  @Test
  void differentialFindsRowsThatDifferEvenThroughAWriteAndListsFilesThatStop() throws IOException {
    positive(
        TABLES
            + ROWS
            + "SELECT *"
            + FROM
            + "SELECT '${hiveconf:propolis.mode}'"
            + FROM
            + "CREATE TABLE written AS SELECT '${hiveconf:propolis.mode}' m"
            + FROM
            + "SELECT * FROM written;\n");
    write("ql/src/test/queries/clientpositive/stops.q", "DESCRIBE absent;\n");

    assertThat(qtest("--differential")).isEqualTo(ExitCode.FAILED);
    assertThat(output)
        .contains(
            "3  PushSemiJoinBelowAggregate",
            "Rows that differ from stock Hive's: 2",
            "t.q:6: [",
            "t.q:8: [",
            "stops.q:1: FAILED: SemanticException",
            "1 of 2 files ran to their end");
  }

  @Test
  void differentialListsARepairThatContradictsTheGoldenFileButExcusesNoRewrite()
      throws IOException {
    String rows = ROWS + "INSERT INTO f VALUES (1, NULL);\n";
    String count = "SELECT count(DISTINCT k), count(DISTINCT k, v) FROM f;\n";
    positive("SET propolis.mode=off;\n" + TABLES + rows + count);
    assertThat(qtest("--overwrite")).isEqualTo(ExitCode.OK);
    positive(TABLES + rows + count);

    assertThat(qtest("--differential")).isEqualTo(ExitCode.OK);
    assertThat(output)
        .contains(
            "Rows that differ from stock Hive's: 0",
            "Rows that a repair changed, where the .q.out has stock Hive's: 1",
            "RepairDistinctCounts] the .q.out agrees with stock Hive");

    // Selecting the setting stands in for a rewrite that returns wrong rows.
    positive(TABLES + rows + "SELECT '${hiveconf:propolis.force}', k IN (0.5)" + FROM);
    assertThat(qtest("--differential")).isEqualTo(ExitCode.FAILED);
    assertThat(output).contains("Rows that differ from stock Hive's: 1");
  }

  @Test
  void refusesANameThatIsNotThere() throws IOException {
    positive("SELECT 1;\n");

    assertThat(qtest("-Dqfile=t.q, typo.q")).isEqualTo(ExitCode.USAGE);
    assertThat(output).contains("There is no typo.q");
  }

  private void positive(String text) throws IOException {
    write("ql/src/test/queries/clientpositive/t.q", text);
  }

  private void write(String file, String text) throws IOException {
    Files.createDirectories(suite.resolve(file).getParent());
    Files.writeString(suite.resolve(file), text);
  }

  private int qtest(String... options) {
    StringWriter printed = new StringWriter();
    PrintWriter writer = new PrintWriter(printed);
    String[] arguments =
        Stream.concat(Stream.of("qtest", suite.toString()), Stream.of(options))
            .toArray(String[]::new);
    int exitCode = Main.commandLine().setOut(writer).setErr(writer).execute(arguments);
    output = printed.toString();
    return exitCode;
  }
}
