package io.propolis.versions;

import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.Thorough;
import io.propolis.cli.exit.ExitCode;
import io.propolis.launcher.Checkout;
import io.propolis.launcher.Finished;
import org.junit.jupiter.api.Test;

/** The plugin takes nothing to agree on which two of Hive's implementations differ. */
class ConformanceIT {
  @Test
  @Thorough
  void everyDisagreementIsGuarded() throws Exception {
    Finished run = Finished.run(Checkout.propolis("conformance"));

    // Finding these shows that the checks can find anything.
    assertThat(run.assertExitCode(ExitCode.OK).out())
        .containsPattern("\\| trunc\\(_, _\\) .*guards")
        .containsPattern("\\| _ like _ on LLAP .*guards")
        .containsPattern("\\| avg\\(_\\) OVER \\(ORDER BY o ROWS 1 PRECEDING\\) .*guards")
        .containsPattern("\\| JOIN ON _ = _ .*guards")
        .containsPattern("\\| reading PARQUET .*guards");
  }
}
