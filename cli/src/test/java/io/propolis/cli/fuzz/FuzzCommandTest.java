package io.propolis.cli.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.cli.Main;
import io.propolis.cli.exit.ExitCode;
import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FuzzCommandTest {
  @ParameterizedTest
  @CsvSource({
    "--queries=0, --queries must be at least 1",
    "--minutes=-1, --minutes must be at least 1",
    "--writes=101, --writes must be from 0 to 100",
    "--only=speed, --only must be faults or firing",
    "--hunt --rules=join, cannot be combined",
    "--output=pom.xml, Cannot use pom.xml as the output folder"
  })
  void refusesBadArgumentsWithTheCause(String arguments, String message) {
    StringWriter err = new StringWriter();

    int exitCode =
        Main.commandLine().setErr(new PrintWriter(err)).execute(("fuzz " + arguments).split(" "));

    assertThat(exitCode).isEqualTo(ExitCode.USAGE);
    assertThat(err.toString()).contains(message);
  }
}
