package io.propolis;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses PLUGIN = new ClassFileImporter().importPath("target/classes");

  @Test
  void importsPointOneWay() {
    layeredArchitecture()
        .consideringOnlyDependenciesInLayers()
        .layer("entry")
        .definedBy("io.propolis")
        .layer("api")
        .definedBy("io.propolis.api..")
        .layer("rules")
        .definedBy("io.propolis.rules..")
        .layer("engine")
        .definedBy("io.propolis.engine..")
        .layer("report")
        .definedBy("io.propolis.report..")
        .whereLayer("api")
        .mayNotAccessAnyLayer()
        .whereLayer("engine")
        .mayOnlyAccessLayers("api")
        .whereLayer("report")
        .mayOnlyAccessLayers("api")
        .check(PLUGIN);
  }

  @Test
  void onlyTheHivePackageKnowsThePlannersInsides() {
    noClasses()
        .that()
        .resideOutsideOfPackages("io.propolis.hive..", "io.propolis.rules..")
        .should()
        .dependOnClassesThat()
        .haveNameMatching(".*\\.(CalcitePlanner|Driver|HiveVersionInfo)(\\$.*)?")
        .check(PLUGIN);
  }
}
