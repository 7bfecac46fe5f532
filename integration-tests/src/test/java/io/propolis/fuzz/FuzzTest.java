package io.propolis.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.Thorough;
import io.propolis.cli.Main;
import io.propolis.cli.exit.ExitCode;
import io.propolis.cli.fuzz.generate.Shape;
import io.propolis.engine.catalog.Entry;
import io.propolis.entries.TestFiles;
import io.propolis.sandbox.hive.EmbeddedHive;
import io.propolis.sandbox.hive.HiveSession;
import io.propolis.sandbox.rows.RowComparison;
import io.propolis.sandbox.rows.Rows;
import io.propolis.sandbox.script.Script;
import io.propolis.sandbox.script.Statement;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** {@code propolis fuzz} on a real Hive. */
class FuzzTest {
  @TempDir private Path output;

  private final StringWriter printed = new StringWriter();

  @TestFactory
  @Thorough
  Stream<DynamicTest> aRuleFiresOnTheShapeThatItsQtestNames() {
    Map<Shape, List<String>> rules = new EnumMap<>(Shape.class);
    for (Entry entry : TestFiles.bundled()) {
      TestFiles.shape(entry.name())
          .ifPresent(
              shape -> rules.computeIfAbsent(shape, it -> new ArrayList<>()).add(entry.name()));
    }
    return DynamicTest.stream(
        rules.entrySet().stream(),
        Object::toString,
        shape -> {
          printed.getBuffer().setLength(0);
          String names = String.join(",", shape.getValue());
          int exitCode =
              fuzz(
                  "--seed=5",
                  "--only=firing",
                  "--minutes=5",
                  "--shapes=" + shape.getKey(),
                  "--rules=" + names);
          assertThat(exitCode).as(printed::toString).isEqualTo(ExitCode.OK);
        });
  }

  @Test
  @Thorough
  void noRuleIsAtFault() {
    int exitCode = fuzz("--seed=5", "--only=faults", "--queries=30", "--quick", "--shrink=0");

    assertThat(exitCode).as(printed::toString).isEqualTo(ExitCode.OK);
  }

  @Test
  void aThirdPartysWrongRuleIsFoundAndShrunkToAFileThatShowsIt() throws IOException {
    int exitCode =
        fuzz("--seed=1", "--rules= dropfilter,", "--writes=0", "--max-faults=1", "--shrink=12");

    assertThat(exitCode).as(printed::toString).isEqualTo(ExitCode.FAILED);
    assertThat(printed.toString()).contains("wrong rows with the plugin [DropFilter");
    List<Rows> offAndOn = replay(finding("wrong_rows"));
    assertThat(RowComparison.asMultisets(offAndOn.get(0), offAndOn.get(1)).isEmpty()).isFalse();
  }

  @Test
  void anUnknownRuleIsRefusedWithTheChoices() {
    assertThat(fuzz("--rules=NoSuchRule")).isEqualTo(ExitCode.USAGE);
    assertThat(printed.toString()).contains("No rule or family is named 'NoSuchRule'", "semi-join");
  }

  @Test
  void anUnknownShapeIsRefusedWithTheChoices() {
    assertThat(fuzz("--shapes=Join-Graph, star")).isEqualTo(ExitCode.USAGE);
    assertThat(printed.toString()).contains("No shape is named 'star'", "join_graph");
  }

  private int fuzz(String... options) {
    PrintWriter writer = new PrintWriter(printed);
    return Main.commandLine()
        .setOut(writer)
        .setErr(writer)
        .execute(
            Stream.concat(Stream.of("fuzz", "--output=" + output), Stream.of(options))
                .toArray(String[]::new));
  }

  private Path finding(String kind) throws IOException {
    try (Stream<Path> files = Files.list(output)) {
      return files
          .filter(file -> file.getFileName().toString().startsWith(kind))
          .findFirst()
          .orElseThrow();
    }
  }

  private static List<Rows> replay(Path file) {
    List<Rows> results = new ArrayList<>();
    try (HiveSession session = EmbeddedHive.get().openSession()) {
      for (Statement statement : Script.read(file).statements()) {
        Rows rows = statement.execute(session);
        if (statement.isQuery()) {
          results.add(rows);
        }
      }
      session.execute("DROP DATABASE propolis_fuzz CASCADE");
    }
    return results;
  }
}
