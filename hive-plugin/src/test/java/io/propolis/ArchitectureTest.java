package io.propolis;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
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
        .layer("hive")
        .definedBy("io.propolis.hive..")
        .whereLayer("api")
        .mayNotAccessAnyLayer()
        .whereLayer("rules")
        .mayOnlyAccessLayers("api")
        .whereLayer("engine")
        .mayOnlyAccessLayers("api")
        .whereLayer("report")
        .mayOnlyAccessLayers("api")
        .whereLayer("hive")
        .mayOnlyAccessLayers("api", "engine", "report")
        .check(PLUGIN);
  }

  @Test
  void familiesShareOnlyWhatIsCommon() {
    slices()
        .matching("io.propolis.rules.(*)..")
        .should()
        .notDependOnEachOther()
        .ignoreDependency(
            DescribedPredicate.alwaysTrue(),
            JavaClass.Predicates.resideInAPackage("io.propolis.rules.common.."))
        .check(PLUGIN);
  }

  @Test
  void onlyTheHivePackageKnowsThePlannersInsides() {
    noClasses()
        .that()
        .resideOutsideOfPackage("io.propolis.hive..")
        .should()
        .dependOnClassesThat()
        .haveNameMatching(".*\\.(CalcitePlanner|Driver|HiveVersionInfo)(\\$.*)?")
        .check(PLUGIN);
  }
}
