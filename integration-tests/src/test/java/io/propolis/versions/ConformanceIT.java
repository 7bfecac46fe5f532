package io.propolis.versions;

import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.Thorough;
import io.propolis.launcher.Checkout;
import io.propolis.launcher.Finished;
import io.propolis.sandbox.cli.ExitCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The plugin takes nothing to agree on which two of Hive's implementations differ. */
@Execution(ExecutionMode.CONCURRENT)
class ConformanceIT {
  @Test
  @Thorough
  void hive410() throws Exception {
    // Finding these shows that the checks can find anything.
    assertThat(report("4.1.0"))
        .containsPattern("\\| trunc\\(_, _\\) .*guards")
        .containsPattern("\\| max\\(_\\) .*guards")
        .containsPattern("\\| avg\\(_\\) OVER \\(ORDER BY o ROWS 1 PRECEDING\\) .*guards")
        .containsPattern("\\| JOIN ON _ = _ .*guards")
        .containsPattern("\\| GROUP BY _ .*guards")
        .containsPattern("\\| a filter in the reader of PARQUET .*guards");
  }

  @ParameterizedTest
  @ValueSource(strings = {"4.0.1", "4.2.1"})
  @EnabledIfSystemProperty(
      named = "all.versions",
      matches = "true",
      disabledReason = "add -Dall.versions")
  void otherVersion(String version) throws Exception {
    assertThat(report(version)).contains("Hive " + version);
  }

  private static String report(String version) throws Exception {
    return Finished.run(Checkout.propolis("conformance", "--hive=" + version))
        .assertExitCode(ExitCode.OK)
        .out();
  }
}
