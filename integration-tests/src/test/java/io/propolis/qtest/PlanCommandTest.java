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
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** That {@code propolis plan} fails when it should, on files made for the purpose. */
class PlanCommandTest {
  private static final String QUERY = "SELECT k FROM f GROUP BY k HAVING max(v) > 15";

  @TempDir Path folder;
  private String output = "";

  @BeforeEach
  void declareTables() throws IOException {
    write(
        "tables.plan",
        "CREATE TABLE f (k INT, v INT);\nSTATISTICS f rows=1_000\n  k distinct=10 min=1 max=10;");
  }

  @Test
  void writesTheRulesOwnDiffAndThenShowsADifference() throws IOException {
    String head = "set propolis.force=true;\nfires PushHavingOnExtremum\n" + QUERY + ";\n";
    String tail = "estimate\nSELECT v FROM f WHERE k = 1;\n";
    Path file = write("t.plan", head + tail);

    assertThat(plan()).isEqualTo(ExitCode.FAILED);
    assertThat(output).contains("t.plan:3: the plan differs", "t.plan:5: the plan differs");
    assertThat(plan("--overwrite")).isEqualTo(ExitCode.OK);
    assertThat(file)
        .content()
        .startsWith(head + "----\n")
        .containsPattern("\n\\+ +HiveFilter.*15")
        .contains("\n\n" + tail + "----\n", "HiveFilter(condition=[=($0, 1)]): rows=100,");
    assertThat(plan("t")).isEqualTo(ExitCode.OK);

    write("t.plan", Files.readString(file).replace("> 15;", "> 16;"));
    assertThat(plan()).isEqualTo(ExitCode.FAILED);
    assertThat(output).contains("t.plan:3: the plan differs").doesNotContain("rows=");
  }

  @Test
  void readsAFileAsPeopleTypeIt() throws IOException {
    Path file =
        write(
            "My Rule.PLAN",
            """
            \uFEFF  SET propolis.force = true
            create table own (s string);  -- A remark; with a semicolon.
            Statistics OWN  Rows = 50
               S  Distinct = 5, length = 3 ;

              DECLINES  PushHavingOnExtremum :  another aggregate \s
              -- The count needs every row.
              Skips: TightenOuterJoin
              select k, count(*) from f

              group by k having max(v) > 15 ;
            Estimate:
            select s from own where s = ';'
            ----\s
            """
                .replace("\n", "\r\n"));

    assertThat(plan("--overwrite", file.toString())).as(output).isEqualTo(ExitCode.OK);
    assertThat(file).content().contains("rows=10,");
    assertThat(plan("my rule")).isEqualTo(ExitCode.OK);
  }

  @Test
  void reportsEachCaseThatFailsWithItsLineAndKeepsItsText() throws IOException {
    String text =
        """
        fires TightenOuterJoin
        %1$s;
        ----
        old

        set propolis.force=true;
        skips PushHavingOnExtremum
        %1$s;
        skips PushHaving
        %1$s;
        declines TightenOuterJoin: no such reason
        %1$s;
        estimate
        SELECT * FROM absent;
        set propolis.rules.enabled=ChangeRowType;
        fires ChangeRowType
        SELECT k FROM f WHERE v > 1;
        set propolis.rules.enabled=Loop;
        fires Loop
        SELECT k FROM f WHERE v > 1;
        """
            .formatted(QUERY);
    Path file = write("t.plan", text);

    assertThat(plan("--overwrite")).isEqualTo(ExitCode.FAILED);
    assertThat(output)
        .contains(
            "t.plan:2: TightenOuterJoin did not fire",
            "t.plan:8: PushHavingOnExtremum fired",
            "t.plan:10: no registered rule is named PushHaving",
            "t.plan:12: TightenOuterJoin did not decline with \"no such reason\"")
        .containsPattern("t.plan:14: .*Table not found")
        .containsPattern("t.plan:17: .*pass ChangeRowType failed")
        .containsPattern("t.plan:20: .*pass Loop failed");
    assertThat(file).hasContent(text);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          fire X~SELECT 1;                          | t.plan:1: a plan file executes only
          ~INSERT INTO f VALUES (1, 2);             | t.plan:2: a plan file executes only
          CREATE TABLE g AS SELECT * FROM f;        | t.plan:1: a plan file executes only
          fires~SELECT 1;                           | t.plan:1: write fires, declines or skips
          repairs RepairNullBound~SELECT 1;         | t.plan:1: a plan file executes only
          estimate~SELECT 1; SELECT 2;              | t.plan:1: a case takes one statement
          estimate~SELECT 1;~~----                  | t.plan:4: ---- must directly follow
          estimate~SELECT 1;~----~x~skips X         | t.plan:5: a blank line must end
          estimate~SELECT 1;~----~x~-- A remark     | t.plan:5: a blank line must end
          STATISTICS f row=5;                       | t.plan:1: cannot read
          STATISTICS f~k distinct=many;             | t.plan:2: cannot read
          STATISTICS f~z distinct=1;                | t.plan:2: there is no column z
          STATISTICS f~k min=1;                     | t.plan:2: a column of type int needs distinct
          STATISTICS absent rows=1;                 | t.plan:1: FAILED
          STATISTICS f rows=5;                      | read-only table: f
          """)
  void namesAMistake(String lines, String message) throws IOException {
    write("t.plan", lines.replace('~', '\n') + "\n\nestimate\nSELECT 1;\n");

    assertThat(plan()).isEqualTo(ExitCode.FAILED);
    assertThat(output).contains(message);
  }

  @Test
  void neverPassesForWantOfACase() throws IOException {
    assertThat(plan()).isEqualTo(ExitCode.USAGE);
    write("empty.plan", "-- fires X\n");
    write("unfinished.plan", "\nfires X\n");

    assertThat(plan("typo")).isEqualTo(ExitCode.USAGE);
    assertThat(output).contains("There is no plan test typo");
    assertThat(plan()).isEqualTo(ExitCode.FAILED);
    assertThat(output)
        .contains("empty.plan has no case", "unfinished.plan:2: no statement follows");
  }

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  private int plan(String... options) {
    StringWriter printed = new StringWriter();
    PrintWriter writer = new PrintWriter(printed);
    String[] arguments =
        Stream.concat(Stream.of("plan", folder.toString()), Stream.of(options))
            .toArray(String[]::new);
    int exitCode = Main.commandLine().setOut(writer).setErr(writer).execute(arguments);
    output = printed.toString();
    return exitCode;
  }
}
