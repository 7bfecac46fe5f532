package io.propolis.versions;

import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.PropolisHook;
import io.propolis.launcher.Checkout;
import io.propolis.launcher.Finished;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** On a Hive that it does not know, the plugin says so in one line and does nothing else. */
class Hive3IT {
  private static final String REASON =
      "Propolis stands down: this Hive's planner is not that of Hive 4.0 to 4.2";

  @Test
  void theHookStandsDownOnce() throws Exception {
    assertThat(complaints()).singleElement().asString().contains("WARN", REASON);
  }

  @Test
  void theAgentStandsDownOnce() throws Exception {
    assertThat(complaints("-javaagent:" + Checkout.PLUGIN))
        .singleElement()
        .asString()
        .startsWith(REASON);
  }

  private static List<String> complaints(String... options) throws Exception {
    String classpath =
        String.join(
            File.pathSeparator,
            "target/hive-3/*",
            "target/test-classes",
            Checkout.PLUGIN.toString());
    ProcessBuilder java =
        new ProcessBuilder(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    java.command().addAll(List.of(options));
    java.command().addAll(List.of("-cp", classpath, TwoStatements.class.getName()));
    return Finished.run(java).assertExitCode(0).err().lines().toList();
  }

  /** Does what Hive does for each statement: creates the hook and calls it. */
  public static final class TwoStatements {
    public static void main(String[] arguments) {
      for (int i = 0; i < 2; i++) {
        new PropolisHook().beforeCompile(null);
      }
    }
  }
}
