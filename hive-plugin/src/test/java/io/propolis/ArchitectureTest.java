package io.propolis;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.propolis.hive.workaround.Workaround;
import io.propolis.hive.workaround.Workarounds;
import java.util.stream.Collectors;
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
  void hivesPackagesImportOneWay() {
    layeredArchitecture()
        .consideringOnlyDependenciesInLayers()
        .layer("install")
        .definedBy("io.propolis.hive.install")
        .layer("modes")
        .definedBy("io.propolis.hive.modes")
        .layer("stats")
        .definedBy("io.propolis.hive.stats")
        .layer("sample")
        .definedBy("io.propolis.hive.sample")
        .layer("statement")
        .definedBy("io.propolis.hive.statement")
        .layer("workaround")
        .definedBy("io.propolis.hive.workaround")
        .layer("planner")
        .definedBy("io.propolis.hive.planner")
        .whereLayer("install")
        .mayNotAccessAnyLayer()
        .whereLayer("modes")
        .mayNotAccessAnyLayer()
        .whereLayer("stats")
        .mayNotAccessAnyLayer()
        .whereLayer("sample")
        .mayOnlyAccessLayers("stats")
        .whereLayer("statement")
        .mayOnlyAccessLayers("install", "modes", "stats")
        .whereLayer("workaround")
        .mayOnlyAccessLayers("install", "statement")
        .whereLayer("planner")
        .mayNotBeAccessedByAnyLayer()
        .check(PLUGIN);
    assertThat(PLUGIN).noneMatch(type -> type.getPackageName().equals("io.propolis.hive"));
  }

  /** Or the core would depend on it, and could not do without it. */
  @Test
  void nothingOutsideItsPackageNamesAWorkaround() {
    noClasses()
        .that()
        .resideOutsideOfPackage("io.propolis.hive.workaround")
        .should()
        .dependOnClassesThat(
            JavaClass.Predicates.assignableTo(Workaround.class)
                .and(DescribedPredicate.not(JavaClass.Predicates.equivalentTo(Workaround.class))))
        .check(PLUGIN);
  }

  @Test
  void everyWorkaroundIsInTheList() {
    assertThat(PLUGIN)
        .filteredOn(type -> type.isAssignableTo(Workaround.class))
        .filteredOn(type -> !type.isEquivalentTo(Workaround.class))
        .map(JavaClass::getName)
        .containsExactlyInAnyOrderElementsOf(
            Workarounds.ALL.stream().map(Class::getName).collect(Collectors.toList()));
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
