package io.propolis.qtest;

import io.propolis.sandbox.junit.QTests;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Runs the repairs' {@code .q} files in a whole run, so that two JVMs share the suites. */
class RepairSuitesTest {
  static boolean takes(DynamicTest test) {
    return test.getDisplayName().startsWith("Repair")
        && Stream.of("test", "qfile", "qfile_regex")
            .allMatch(choice -> System.getProperty(choice, "").isBlank());
  }

  @TestFactory
  Stream<DynamicTest> suites() {
    return QTests.in(Path.of("")).filter(RepairSuitesTest::takes);
  }
}
