package io.propolis.server;

import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.cli.exit.ExitCode;
import io.propolis.launcher.Checkout;
import io.propolis.launcher.Finished;
import io.propolis.sandbox.hive.Explain;
import io.propolis.sandbox.hive.HiveSession;
import io.propolis.sandbox.script.Script;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An administrator's way from shadow mode to on, on a real HiveServer2 that is never restarted. */
class RolloutIT {
  private static final String QUERY = Sample.QUERY + " AND item <> 7";

  @TempDir Path folder;

  @Test
  void theLogNamesAStatementAndTheControlFileSteersIt() throws Exception {
    Path file = folder.resolve("control.properties");
    String options = "-Dpropolis.mode=shadow -Dpropolis.force=true -Dpropolis.control.file=" + file;
    try (ServerProcess server = new ServerProcess(Map.of(), options);
        HiveSession session = server.connect("owner")) {
      Script.parse("tables", Sample.TABLES).execute(session);
      session.execute(QUERY);
      session.execute(QUERY.replace("7", "8"));

      String summary =
          Finished.run(Checkout.propolis("log", server.log().toString()))
              .assertExitCode(ExitCode.OK)
              .out();
      assertThat(summary).startsWith("Changed runs: 2, of which 2 only in shadow mode.");
      String fingerprint =
          Pattern.compile("\\| (\\p{XDigit}{16}) \\| +2 .*" + Sample.RULE)
              .matcher(summary)
              .results()
              .findFirst()
              .orElseThrow()
              .group(1);

      assertThat(after(file, "propolis.mode=repairs", session).wouldAct()).isEmpty();
      assertThat(after(file, "propolis.mode=on", session).fired()).contains(Sample.RULE);

      session.set("propolis.mode", "shadow");
      assertThat(session.explainCbo(QUERY).wouldAct()).contains(Sample.RULE);
      session.execute("RESET propolis.mode");

      String held = "propolis.statement." + fingerprint + ".rules.disabled=" + Sample.RULE;
      assertThat(after(file, "propolis.mode=on\n" + held, session).acted())
          .doesNotContain(Sample.RULE);
      assertThat(session.explainCbo(Sample.QUERY).fired()).contains(Sample.RULE);

      session.set("propolis.mode", "on");
      assertThat(after(file, "propolis.mode=off", session).text()).doesNotContain("PROPOLIS");
      assertThat(after(file, "propolis.mode=of", session).text()).doesNotContain("PROPOLIS");
      assertThat(server.log()).content().contains("'of' is not a mode, so the last good one stays");
    }
  }

  /** The server looks at the file once a second. */
  private static Explain after(Path file, String text, HiveSession session) throws Exception {
    Files.writeString(file, text);
    Thread.sleep(1100);
    return session.explainCbo(QUERY);
  }
}
