package io.propolis.launcher;

import static io.propolis.launcher.Checkout.propolis;
import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.cli.exit.ExitCode;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The launcher and {@code run}, as a user meets them. */
class LauncherIT {
  @TempDir Path folder;

  @Test
  void runsAScriptFromWindowsUpToItsFirstFailureAndWritesNothingWhereItStands() throws Exception {
    Path script = folder.resolve("my script.sql");
    Files.writeString(
        script,
        """
        \uFEFF-- it's a comment; really
        SET hivevar:n=2;
        CREATE DATABASE d; USE d;
        CREATE TABLE t AS SELECT 'a;é' AS s, ${hivevar:n} AS n;
        SELECT s, sum(n) /* ; */ FROM t GROUP BY s;

        SELECT missing
        FROM t;
        SELECT 'not reached';
        """
            .replace("\n", "\r\n"));

    Finished run = Finished.run(propolis("run", "my script.sql").directory(folder.toFile()));

    run.assertExitCode(ExitCode.FAILED);
    assertThat(run.out()).isEqualTo("a;é\t2\n");
    assertThat(run.err()).contains("my script.sql:7: FAILED: SemanticException", "'missing'");
    assertThat(folder.toFile().list()).containsExactly("my script.sql");
  }

  @Test
  void namesAMissingFile() throws Exception {
    assertThat(Finished.run(propolis("run", "absent.sql")).assertExitCode(ExitCode.USAGE).err())
        .isEqualTo("absent.sql: no such file\n");
  }

  @Test
  void listsTheVersionsWhenAskedForAnother() throws Exception {
    assertThat(
            Finished.run(propolis("--hive", "3.1.3", "run", "x"))
                .assertExitCode(ExitCode.USAGE)
                .err())
        .contains("4.0.1 4.1.0 4.2.0 4.2.1");
  }

  @Test
  void listsItsCommands() throws Exception {
    assertThat(Finished.run(propolis("--help")).assertExitCode(ExitCode.OK).out())
        .contains("run", "qtest", "beeline", "Exit codes");
  }
}
