package io.propolis.sandbox.junit;

import io.propolis.sandbox.plan.PlanFolder;
import io.propolis.sandbox.plan.PlanRunner;
import io.propolis.sandbox.qtest.Mode;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/**
 * Runs a folder of {@code .plan} files from a {@code @TestFactory}, one test a file. It obeys
 * {@code -Dplan=NAME,NAME} and {@code -Dtest.output.overwrite}.
 */
public final class PlanTests {
  private PlanTests() {}

  /** The tests of a folder. */
  public static Stream<DynamicTest> in(Path root) {
    PlanFolder folder = new PlanFolder(root);
    List<Path> files =
        folder.tests(
            Arrays.stream(System.getProperty("plan", "").split("[,\\s]+", 0))
                .filter(name -> !name.isEmpty())
                .toList());
    PlanRunner runner =
        new PlanRunner(folder, Mode.of(false, Boolean.getBoolean("test.output.overwrite")));
    return files.stream()
        .map(
            file ->
                DynamicTest.dynamicTest(
                    String.valueOf(file.getFileName()),
                    file.toUri(),
                    () -> QTests.check(runner.run(file))))
        .onClose(runner::close);
  }
}
