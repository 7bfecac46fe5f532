package io.propolis.server;

import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.cli.exit.ExitCode;
import io.propolis.launcher.Checkout;
import io.propolis.launcher.Finished;
import io.propolis.sandbox.hive.HiveSession;
import io.propolis.sandbox.script.Script;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code propolis compare --url} against a real HiveServer2 in shadow mode. */
class CompareIT {
  private static final String WRITES =
      """
      SET hivevar:rest=INSERT INTO sales SELECT * FROM c;
      INSERT INTO sales VALUES (9, 9);
      WITH c AS (SELECT 9, 9) ${rest};
      FROM wanted INSERT OVERWRITE TABLE sales SELECT 9, 9;
      EXPLAIN ANALYZE INSERT INTO sales VALUES (9, 9);
      CREATE TABLE made AS SELECT * FROM sales;
      DROP TABLE wanted;
      SELECT '${undefined}';
      SET propolis.force=true;
      """;

  @TempDir Path folder;

  @Test
  void timesQueriesWritesNothingAndShowsNoPassword() throws Exception {
    try (ServerProcess server = new ServerProcess(Map.of("propolis.mode", "shadow"));
        HiveSession owner = server.connect("owner")) {
      Script.parse("tables", Sample.TABLES + "INSERT INTO sales VALUES (1, 2)").execute(owner);
      String password = server.url().replaceFirst(".*password=", "");

      Finished run = compare(server.url() + ";user=owner").assertExitCode(ExitCode.OK);

      assertThat(run.out())
          .containsPattern("script.sql:10 +\\| changed .*, equal .*" + Sample.RULE)
          .containsPattern("script.sql:4 +\\| same plan .*, equal .*query part")
          .containsPattern("script.sql:6 +\\| same plan .*\\| 1, equal .*query part")
          .contains("Plans changed: 1 of 6. Skipped: 2.");
      assertThat(owner.execute("SELECT * FROM sales").lines()).containsExactly("1\t2");
      assertThat(owner.execute("SHOW TABLES").lines()).containsExactly("sales", "wanted");
      assertThat(run.err()).doesNotContain("SLF4J");
      assertThat(run.out() + run.err() + Files.readString(folder.resolve("page.html")))
          .doesNotContain(password);

      Finished refused = compare(server.url() + "-wrong;user=owner").assertExitCode(ExitCode.USAGE);

      assertThat(refused.out() + refused.err()).contains("Cannot connect").doesNotContain(password);
    }
  }

  private Finished compare(String url) throws Exception {
    Path script = Files.writeString(folder.resolve("script.sql"), WRITES + Sample.QUERY);
    return Finished.run(
        Checkout.propolis(
            "compare",
            script.toString(),
            "--url=" + url,
            "--execute",
            "--runs=1",
            "--warm-up=0",
            "--html=" + folder.resolve("page.html")));
  }
}
