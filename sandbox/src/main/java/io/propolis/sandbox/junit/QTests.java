package io.propolis.sandbox.junit;

import io.propolis.sandbox.qtest.Mode;
import io.propolis.sandbox.qtest.QResult;
import io.propolis.sandbox.qtest.QTest;
import io.propolis.sandbox.qtest.QTestRunner;
import io.propolis.sandbox.qtest.Selection;
import io.propolis.sandbox.qtest.Suite;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.DynamicTest;

/**
 * Runs a folder of {@code .q} files from a {@code @TestFactory}, one test a file. It obeys Hive's
 * {@code -Dqfile}, {@code -Dqfile_regex} and {@code -Dtest.output.overwrite}.
 */
public final class QTests {
  private QTests() {}

  /** The tests of a folder in Hive's layout. */
  public static Stream<DynamicTest> in(Path root) {
    Suite suite = new Suite(root);
    List<QTest> tests =
        suite.tests(
            Selection.of(System.getProperty("qfile", ""), System.getProperty("qfile_regex", "")));
    QTestRunner runner =
        new QTestRunner(suite, Mode.of(false, Boolean.getBoolean("test.output.overwrite")));
    return tests.stream()
        .map(
            test ->
                DynamicTest.dynamicTest(
                    test.name(), test.query().toUri(), () -> check(runner.run(test))))
        .onClose(runner::close);
  }

  static void check(QResult result) {
    Assumptions.assumeFalse(result.status() == QResult.Status.SKIPPED, result.detail());
    if (result.status() == QResult.Status.FAILED) {
      Assertions.fail(result.detail());
    }
  }
}
