package io.propolis.versions;

import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.cli.exit.ExitCode;
import io.propolis.launcher.Checkout;
import io.propolis.launcher.Finished;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/**
 * The same jar meets the plan tests' directives and returns the golden files' rows on the other
 * versions of Hive.
 */
@Execution(ExecutionMode.CONCURRENT)
@EnabledIfSystemProperty(
    named = "all.versions",
    matches = "true",
    disabledReason = "add -Dall.versions")
class RowsOnOtherVersionsIT {
  @Test
  void hive401() throws Exception {
    passesOn("4.0.1");
  }

  @Test
  void hive421() throws Exception {
    passesOn("4.2.1");
  }

  private static void passesOn(String version) throws Exception {
    Finished plans = Finished.run(Checkout.propolis("plan", "--hive=" + version));
    assertThat(plans.assertExitCode(ExitCode.OK).out())
        .containsPattern("Hive " + version + ", directives only: \\d+ passed");

    Finished run =
        Finished.run(
            Checkout.propolis(
                "qtest",
                "--hive=" + version,
                "-Dqfile=" + System.getProperty("qfile", ""),
                "-Dqfile_regex=" + System.getProperty("qfile_regex", "")));

    assertThat(run.assertExitCode(ExitCode.OK).out())
        .containsPattern("Hive " + version + ", rows only: \\d+ passed");
  }
}
