package io.propolis.cli;

import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import org.junit.jupiter.api.Test;

class PackagesTest {
  @Test
  void noPackagesOfTheTestKitOrTheCommandsFormACycle() {
    slices()
        .matching("io.propolis.(**)")
        .should()
        .beFreeOfCycles()
        .check(new ClassFileImporter().importPaths("target/classes", "../sandbox/target/classes"));
  }
}
