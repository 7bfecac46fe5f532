package io.propolis.server;

import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.cli.exit.ExitCode;
import io.propolis.launcher.Checkout;
import io.propolis.launcher.Finished;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Settings given by {@code -D}, on a real HiveServer2 whose hive-site.xml has the mode on. */
class StartupOptionsIT {
  private static final String FIRED = "fired: " + Sample.RULE;
  private static final String WOULD_FIRE = "would fire: " + Sample.RULE;

  @TempDir Path folder;

  @Test
  void overrideTheFileAndYieldToSetUntilReset() throws Exception {
    String script =
        """
        SET propolis.mode;
        EXPLAIN CBO %1$s;
        SET propolis.mode=on;
        EXPLAIN CBO %1$s;
        RESET propolis.mode;
        EXPLAIN CBO %1$s;
        SET propolis.mode=off;
        SET propolis.force=false;
        SET system:propolis.mode=on;
        RESET;
        EXPLAIN CBO %1$s;
        """
            .formatted(Sample.QUERY);
    Path file = Files.writeString(folder.resolve("script.sql"), Sample.TABLES + script);
    ProcessBuilder launcher =
        Checkout.propolis("beeline", "--outputformat=tsv2", "-f", file.toString());
    launcher
        .environment()
        .put("HADOOP_CLIENT_OPTS", "-Dpropolis.mode=shadow -Dpropolis.force=true");

    Finished run = Finished.run(launcher).assertExitCode(ExitCode.OK);

    assertThat(run.out().lines().map(String::strip))
        .filteredOn(line -> line.matches("propolis\\.mode=.*|warning:.*|.* " + Sample.RULE + ".*"))
        .map(line -> line.replaceFirst(" \\(\\d+ times\\)$", ""))
        .containsExactly("propolis.mode=shadow", WOULD_FIRE, FIRED, WOULD_FIRE, WOULD_FIRE);
  }
}
