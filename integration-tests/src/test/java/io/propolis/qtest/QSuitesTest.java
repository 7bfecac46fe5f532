package io.propolis.qtest;

import io.propolis.sandbox.junit.QTests;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Runs the project's {@code .q} files. */
class QSuitesTest {
  @TestFactory
  Stream<DynamicTest> suites() {
    return QTests.in(Path.of(""));
  }
}
