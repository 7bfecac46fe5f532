package io.propolis.qtest;

import io.propolis.sandbox.junit.QTests;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Runs the {@code .q} files that are asked for, or else those that {@link RepairSuitesTest} leaves.
 */
class QSuitesTest {
  @TestFactory
  Stream<DynamicTest> suites() {
    return QTests.in(Path.of("")).filter(test -> !RepairSuitesTest.takes(test));
  }
}
