package io.propolis.server;

import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.cli.exit.ExitCode;
import io.propolis.launcher.Checkout;
import io.propolis.launcher.Finished;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each way of installing the plugin, seen through real Beeline on a real HiveServer2. */
class BeelineIT {
  private static final String NO_ATTACH = "-XX:+DisableAttachMechanism";
  private static final String EXPLAIN =
      "SET propolis.force=true;\nEXPLAIN CBO " + Sample.QUERY + ";\n";

  @TempDir Path folder;

  @Test
  void hiveSiteAloneInstallsIt() throws Exception {
    String script =
        """
        INSERT INTO sales VALUES (1, 10), (1, 32), (2, 5);
        INSERT INTO wanted VALUES (1);
        """
            + EXPLAIN
            + Sample.QUERY
            + ";\n";

    Finished run = beeline("", script);

    assertThat(run.out()).contains("PROPOLIS:", "fired: " + Sample.RULE);
    assertThat(run.out().lines()).contains("1\t42").doesNotContain("2\t5");
  }

  @Test
  void theAgentInstallsItWhereTheJvmCannotAttach() throws Exception {
    Finished run = beeline(NO_ATTACH + " -javaagent:" + Checkout.PLUGIN, EXPLAIN);

    assertThat(run.out()).contains("fired: " + Sample.RULE);
    assertThat(log(run)).doesNotContain("stands down");
  }

  @Test
  void withoutEitherHiveRunsAsStockAndTheLogNamesTheAgent() throws Exception {
    Finished run = beeline(NO_ATTACH, EXPLAIN);

    assertThat(run.out()).contains("HiveSemiJoin").doesNotContain("PROPOLIS:");
    assertThat(log(run))
        .containsOnlyOnce("Propolis stands down")
        .contains("-javaagent:" + Checkout.PLUGIN);
  }

  private Finished beeline(String jvmOptions, String script) throws Exception {
    Path file = Files.writeString(folder.resolve("script.sql"), Sample.TABLES + script);
    ProcessBuilder launcher =
        Checkout.propolis("beeline", "--outputformat=tsv2", "-f", file.toString());
    launcher.environment().put("HIVESERVER2_HADOOP_OPTS", jvmOptions);
    return Finished.run(launcher).assertExitCode(ExitCode.OK);
  }

  private static String log(Finished run) throws IOException {
    return Files.readString(Path.of(run.err().replaceFirst("(?s).*Hive's log: ([^\n]*).*", "$1")));
  }
}
