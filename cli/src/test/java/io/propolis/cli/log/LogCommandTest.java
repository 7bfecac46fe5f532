package io.propolis.cli.log;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.cli.Main;
import io.propolis.cli.exit.ExitCode;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LogCommandTest {
  /** As Propolis wrote it before it logged the times of runs. */
  private static final String LOG =
      """
      2027-01-01T01:00:00,000  INFO [h] ql.Driver: Compiling command(queryId=q1): INSERT INTO t
         SELECT 'caf\u00e9'
      2027-01-01T01:00:00,100  INFO [h] parse.CalcitePlanner: Starting Semantic Analysis
      2027-01-01T01:00:01,000  INFO [h] io.propolis: Propolis would change query q1: Small, Mend; statement=aaaaaaaaaaaaaaaa; repairs=Mend; saving=1.5
      2027-01-01T01:00:02,000  INFO [h] ql.Driver: Executing command(queryId=q7): SELECT 'Propolis changed query q7: Forged'
      2027-01-01T01:00:09,000  INFO [h] ql.Driver: Completed executing command(queryId=q1); Time taken: 8.0 seconds
      2027-01-01T02:00:01,000  INFO [h] io.propolis: Propolis would change query q2: Small; statement=aaaaaaaaaaaaaaaa; saving=2.0
      {"level":"INFO","message":"Propolis changed query q3: Big; statement=bbbbbbbbbbbbbbbb; saving=40.0"}
      2027-01-01T04:00:01,000  INFO [h] io.propolis: Propolis changed query q4: Bad; statement=cccccccccccccccc; saving=99.0
      2027-01-01T04:00:09,000  INFO [h] io.propolis: Propolis fell back in query q4: Bad; statement=cccccccccccccccc
      """;

  private final StringWriter output = new StringWriter();
  @TempDir Path folder;

  private int log(Object... arguments) {
    PrintWriter writer = new PrintWriter(output, true);
    return Main.commandLine()
        .setOut(writer)
        .setErr(writer)
        .execute(
            Stream.concat(Stream.of("log"), Stream.of(arguments).map(String::valueOf))
                .toArray(String[]::new));
  }

  private String squeezed() {
    return output.toString().replaceAll(" +", " ");
  }

  @Test
  void ranksStatementsAndCountsEachQueryOnce() throws IOException {
    Path plain = Files.writeString(folder.resolve("hive.log"), LOG.replace("\n", "\r\n"));
    Path rolled = folder.resolve("hive.log.1");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(rolled))) {
      out.write(LOG.getBytes(ISO_8859_1));
    }

    assertThat(log(rolled, plain)).isEqualTo(ExitCode.OK);
    assertThat(squeezed())
        .startsWith("Changed runs: 4, of which 2 only in shadow mode. Distinct statements: 3.")
        .containsSubsequence(
            "Repaired",
            "| aaaaaaaaaaaaaaaa | 1 | 8.0 | Mend | q1 |",
            "Fell back",
            "| cccccccccccccccc | 1 | Bad | q4 |",
            "Rewritten",
            "| bbbbbbbbbbbbbbbb | 1 | 40.0 | | Big | q3 |",
            "| aaaaaaaaaaaaaaaa | 2 | 3.5 | 8.0 | Small | q2 |",
            "| Small | 2 | 1 |")
        .doesNotContain("Forged", "INSERT", "99.0");
  }

  @Test
  void showsTextOnlyWhenAsked() throws IOException {
    log(Files.writeString(folder.resolve("hive.log"), LOG), "--text", "--top=1");
    assertThat(squeezed())
        .contains("| INSERT INTO t SELECT 'caf\u00e9' |", "(the first 1 of 2)")
        .doesNotContain("Starting");
  }

  @Test
  void marksATextThatIsCutJustBeforeASpace() throws IOException {
    String lines =
        """
        INFO ql.Driver: Compiling command(queryId=q1): SELECT %s FROM t
        INFO io.propolis: Propolis changed query q1: Big; statement=bbbbbbbbbbbbbbbb
        """
            .formatted("x".repeat(73));

    log(Files.writeString(folder.resolve("hive.log"), lines), "--text");

    assertThat(squeezed()).contains("xxx... |");
  }

  @Test
  void anOlderLogIsComparedByHivesOwnTimes() throws IOException {
    StringBuilder old = new StringBuilder();
    for (int night = 0; night < 6; night++) {
      old.append(
          """
          INFO ql.Driver: Compiling command(queryId=q%1$s): SELECT 1
          INFO ql.Driver: Completed compiling command(queryId=q%1$s); Time taken: 2.0 seconds
          INFO io.propolis: Propolis %2$s query q%1$s: Big; statement=bbbbbbbbbbbbbbbb
          INFO ql.Driver: Completed executing command(queryId=q%1$s); Time taken: %3$s seconds
          """
              .formatted(night, night < 3 ? "would change" : "changed", night < 3 ? 98 : 398));
    }

    log(Files.writeString(folder.resolve("hive.log"), old));

    assertThat(squeezed())
        .contains(
            "Lost in all: 15 min",
            "| bbbbbbbbbbbbbbbb | 3 | 100.0 | 400.0 | 15 min | Big |",
            "propolis.statement.bbbbbbbbbbbbbbbb.mode=repairs");
  }

  @Test
  void aRunWithCorrectedValuesCountsOnce() throws IOException {
    String lines =
        """
        Propolis changed query q1: Big; statement=aaaaaaaaaaaaaaaa
        Propolis ran query q1: mode=on; statement=aaaaaaaaaaaaaaaa; rewrites=Big; corrected=Nan; ended=2027-01-01T01:00:00Z
        Propolis ran query q2: mode=on; statement=aaaaaaaaaaaaaaaa; corrected=Nan; ended=2027-01-02T01:00:00Z
        Propolis ran query q3: mode=on; statement=aaaaaaaaaaaaaaaa; seconds=1.00; ended=2027-01-03T01:00:00Z
        Propolis changed query q4: Big; statement=aaaaaaaaaaaaaaaa
        Propolis changed query q4: Nan; statement=aaaaaaaaaaaaaaaa; repairs=Nan
        Propolis ran query q5: mode=on; statement=aaaaaaaaaaaaaaaa; corrected=Nan; ended=2027-01-0
        """;

    log(Files.writeString(folder.resolve("hive.log"), lines));

    assertThat(squeezed())
        .startsWith("Changed runs: 3,")
        .contains("| Nan | 3 | 1 |", "| Big | 2 |");
  }

  @Test
  void thePageKeepsUsersTextAsText() throws IOException {
    StringBuilder lines = new StringBuilder();
    for (int day = 1; day <= 6; day++) {
      lines.append(
          """
          Compiling command(queryId=<i>%1$s): </svg><script>alert(1)</script>\033[2J
          Propolis changed query <i>%1$s: Big; statement=aaaaaaaaaaaaaaaa
          Propolis ran query <i>%1$s: mode=%2$s; statement=aaaaaaaaaaaaaaaa; rewrites=Big; \
          seconds=%3$s; ended=2027-01-0%1$sT12:00:00Z
          """
              .formatted(day, day <= 3 ? "shadow" : "on", day <= 3 ? 400 : 100));
    }
    Path file = Files.writeString(folder.resolve("hive.log"), lines);
    Path page = folder.resolve("page.html");

    assertThat(log(file, "--text", "--html", page)).isEqualTo(ExitCode.OK);

    assertThat(page)
        .content()
        .contains("<strong>15 min</strong>of run time saved", "by day", "7 min → 100 s")
        .contains("&lt;script&gt;", "&lt;i&gt;6")
        .doesNotContain("<script", "<i>", "src=", "href=");
    assertThat(output.toString()).doesNotContain("\033");
    assertThat(log(file, "--html", file)).isEqualTo(ExitCode.USAGE);
  }

  @Test
  void keepsOnlyTheStartOfALongLine() throws IOException {
    List<String> lines = new ArrayList<>();
    Lines.forEach(new StringReader("a\r\n" + "b".repeat(1 << 20) + "\rc"), lines::add);
    assertThat(lines).containsExactly("a", "b".repeat(Lines.MAX_LENGTH), "c");
  }

  @Test
  void saysWhyThereIsNothing() throws IOException {
    assertThat(log(Files.createFile(folder.resolve("empty.log")))).isEqualTo(ExitCode.OK);
    assertThat(log(folder.resolve("gone.log"))).isEqualTo(ExitCode.USAGE);
    assertThat(output.toString()).contains("level INFO", "gone.log: no such file");
  }
}
