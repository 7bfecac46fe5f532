package io.propolis.qtest;

import io.propolis.sandbox.junit.PlanTests;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Runs the {@code .plan} files. */
class PlanSuitesTest {
  @TestFactory
  Stream<DynamicTest> plans() {
    return PlanTests.in(Path.of("plans"));
  }
}
