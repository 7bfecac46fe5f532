package io.propolis.cli.log;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.cli.Main;
import io.propolis.cli.exit.ExitCode;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LogCommandTest {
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
  void saysWhyThereIsNothing() throws IOException {
    assertThat(log(Files.createFile(folder.resolve("empty.log")))).isEqualTo(ExitCode.OK);
    assertThat(log(folder.resolve("gone.log"))).isEqualTo(ExitCode.USAGE);
    assertThat(output.toString()).contains("level INFO", "gone.log: no such file");
  }
}
