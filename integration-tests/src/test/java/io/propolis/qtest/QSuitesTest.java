package io.propolis.qtest;

import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.rules.workaround.Workarounds;
import io.propolis.sandbox.junit.QTests;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/**
 * Runs the {@code .q} files that are asked for, or else those that {@link RepairSuitesTest} leaves.
 */
class QSuitesTest {
  /** The snapshots of a table need a storage handler, which only {@code SnapshotsTest} has. */
  @Test
  void everyWorkaroundHasAFileThatChecksIt() {
    assertThat(Workarounds.ALL)
        .map(Class::getSimpleName)
        .filteredOn(name -> !name.equals("RepairMixedSnapshots"))
        .allSatisfy(
            name ->
                assertThat(Path.of("ql/src/test/queries/clientpositive", name + ".q"))
                    .content()
                    .containsPattern("propolis:(fires|skips) .*" + name));
  }

  @TestFactory
  Stream<DynamicTest> suites() {
    return QTests.in(Path.of("")).filter(test -> !RepairSuitesTest.takes(test));
  }
}
