package io.propolis.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What {@code conf/hive-env.sh} does to the environment in which Hive's launcher sources it. */
class HiveEnvTest {
  private static final Path FILE = Checkout.ROOT.resolve("conf/hive-env.sh");
  private static final String JAR = "/opt/propolis/propolis.jar";
  private static final String CLASSPATH = "HIVE_CLASSPATH";
  private static final String SERVER_OPTIONS = "HIVESERVER2_HADOOP_OPTS";

  @TempDir Path folder;

  static Stream<Map<String, String>> sites() {
    return Stream.of(
        Map.of(),
        Map.of(CLASSPATH, "", SERVER_OPTIONS, "", "HIVE_AUX_JARS_PATH", ""),
        Map.of("HIVE_AUX_JARS_PATH", Checkout.ROOT.toString()),
        Map.of("HIVE_AUX_JARS_PATH", "/site/a.jar,/site/b.jar"),
        Map.of(CLASSPATH, "/site/my libs/*:/site/a.jar"),
        Map.of(CLASSPATH, JAR + ".old"),
        Map.of(SERVER_OPTIONS, "-Xmx8g", "HADOOP_CLIENT_OPTS", "-Xmx1g", "HADOOP_OPTS", "-Da=b"));
  }

  @ParameterizedTest
  @MethodSource("sites")
  void appendsTheJarToTheClassPathAndChangesNothingElse(Map<String, String> before)
      throws Exception {
    Map<String, String> expected = new HashMap<>(before);
    append(expected, CLASSPATH, ":", JAR);

    assertThat(source(FILE, before)).isEqualTo(expected);
  }

  @ParameterizedTest
  @MethodSource("sites")
  void givesTheAgentToHiveServer2Alone(Map<String, String> before) throws Exception {
    Path uncommented =
        Files.writeString(
            folder.resolve("hive-env.sh"), Files.readString(FILE).replace("# export ", "export "));
    Map<String, String> expected = new HashMap<>(before);
    append(expected, CLASSPATH, ":", JAR);
    append(expected, SERVER_OPTIONS, " ", "-javaagent:" + JAR);

    assertThat(source(uncommented, before)).isEqualTo(expected);
  }

  @Test
  void addsAJarFromAnotherPlaceOnceIfSourcedTwice() throws Exception {
    Map<String, String> once = source(FILE, Map.of("PROPOLIS_JAR", "/my jars/p.jar"));

    assertThat(source(FILE, once)).isEqualTo(once).containsEntry(CLASSPATH, "/my jars/p.jar");
  }

  private static void append(Map<String, String> variables, String name, String glue, String item) {
    variables.merge(name, item, (old, added) -> old.isEmpty() ? added : old + glue + added);
  }

  private static Map<String, String> source(Path file, Map<String, String> before)
      throws Exception {
    ProcessBuilder shell =
        new ProcessBuilder("bash", "--norc", "-euc", ". \"$0\"; /usr/bin/env", file.toString());
    shell.environment().clear();
    shell.environment().putAll(before);
    return Finished.run(shell)
        .assertExitCode(0)
        .out()
        .lines()
        .filter(line -> !line.matches("(PWD|SHLVL|_)=.*"))
        .map(line -> line.split("=", 2))
        .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
  }
}
