package io.propolis;

import static com.tngtech.archunit.base.DescribedPredicate.alwaysTrue;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.simpleName;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.propolis.api.HiveRule;
import io.propolis.api.PhysicalRule;
import io.propolis.api.RuleGuard;
import io.propolis.engine.catalog.Entry;
import io.propolis.engine.settings.Settings;
import io.propolis.rules.Families;
import io.propolis.weave.Woven;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses PLUGIN = new ClassFileImporter().importPath("target/classes");
  private static final List<Entry> ENTRIES = Families.catalog().distinct();

  @Test
  void importsPointOneWay() {
    layeredArchitecture()
        .consideringOnlyDependenciesInLayers()
        .layer("api")
        .definedBy("io.propolis.api..")
        .layer("engine")
        .definedBy("io.propolis.engine..")
        .layer("report")
        .definedBy("io.propolis.report..")
        .layer("estimate")
        .definedBy("io.propolis.estimate..")
        .layer("weave")
        .definedBy("io.propolis.weave..")
        .layer("hive")
        .definedBy("io.propolis.hive..")
        .layer("rules")
        .definedBy("io.propolis.rules..")
        .whereLayer("api")
        .mayNotAccessAnyLayer()
        .whereLayer("engine")
        .mayOnlyAccessLayers("api")
        .whereLayer("report")
        .mayOnlyAccessLayers("api")
        .whereLayer("estimate")
        .mayOnlyAccessLayers("api", "engine")
        .whereLayer("weave")
        .mayOnlyAccessLayers("api", "engine")
        .whereLayer("rules")
        .mayNotBeAccessedByAnyLayer()
        .check(PLUGIN);
  }

  /** The released packages {@code api} and {@code api.plan} use each other, and count as one. */
  @Test
  void noPackagesFormACycle() {
    slices()
        .matching("io.propolis.(**)")
        .should()
        .beFreeOfCycles()
        .ignoreDependency(
            resideInAPackage("io.propolis.api.."), resideInAPackage("io.propolis.api.."))
        .check(PLUGIN);
  }

  @Test
  void everyRuleIsInTheCatalogOnceAndInThePackageOfItsFamily() {
    assertThat(PLUGIN)
        .filteredOn(type -> !type.getModifiers().contains(JavaModifier.ABSTRACT))
        .filteredOn(
            type ->
                Stream.of(HiveRule.class, RuleGuard.class, PhysicalRule.class, Woven.class)
                    .anyMatch(type::isAssignableTo))
        .map(JavaClass::getName)
        .containsExactlyInAnyOrderElementsOf(
            ENTRIES.stream().map(entry -> entry.rule().getClass().getName()).toList());
    assertThat(ENTRIES)
        .allSatisfy(
            entry ->
                assertThat(entry.rule().getClass().getName())
                    .startsWith("io.propolis.rules." + entry.info().family().replace("-", "")));
  }

  /** So the bundled rules have no toolkit that a third party lacks. */
  @Test
  void rulesThatAreNotWovenNeedOnlyTheApi() {
    Set<JavaClass> reached = new HashSet<>();
    Deque<JavaClass> open = new ArrayDeque<>();
    ENTRIES.stream()
        .filter(entry -> !(entry.rule() instanceof Woven))
        .forEach(entry -> open.add(PLUGIN.get(entry.rule().getClass())));
    while (!open.isEmpty()) {
      JavaClass type = open.pop();
      if (reached.add(type) && type.getName().startsWith("io.propolis.rules.")) {
        type.getDirectDependenciesFromSelf().forEach(it -> open.add(it.getTargetClass()));
      }
    }
    assertThat(reached)
        .map(JavaClass::getName)
        .filteredOn(
            name ->
                name.matches("io\\.propolis\\.(?!exec\\.|rules\\.|api\\.([A-Z]|plan\\.)).*")
                    || name.matches("net\\.bytebuddy\\..*|.*\\.(SessionState|metadata\\.Hive)"))
        .isEmpty();
  }

  /** Tasks get this package alone. */
  @Test
  void whatRunsInTasksNeedsNothingElseOfOurs() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .haveNameMatching("(io\\.propolis\\.(?!exec\\.)|net\\.bytebuddy|.*\\.calcite\\.).*")
        .check(new ClassFileImporter().importPackages("io.propolis.exec"));
  }

  @Test
  void familiesShareOnlyWhatIsCommon() {
    slices()
        .matching("io.propolis.rules.(*)..")
        .should()
        .notDependOnEachOther()
        .ignoreDependency(alwaysTrue(), resideInAPackage("io.propolis.rules.common.."))
        .check(PLUGIN);
  }

  /** {@code Costs} keeps one deprecated method that has no plan to ask. */
  @Test
  void theApiAndTheModelAskNoSession() {
    noClasses()
        .that()
        .resideInAnyPackage("io.propolis.api..", "io.propolis.estimate.model")
        .and()
        .doNotHaveSimpleName("Costs")
        .should()
        .dependOnClassesThat()
        .haveNameMatching(".*\\.(SessionState|metadata\\.Hive)")
        .check(PLUGIN);
  }

  /** The server's first line in the log names it too. */
  @Test
  void onlyTheGateReadsTheMode() {
    assertThat(PLUGIN.get(Settings.class).getMethod("mode").getAccessesToSelf())
        .map(access -> access.getOriginOwner().getSimpleName())
        .containsOnly("Gate", "Server");
  }

  @Test
  void threadsHoldOnlyTheStatementAndTheStepsOfAPass() {
    fields()
        .that()
        .haveRawType(ThreadLocal.class)
        .should()
        .beDeclaredInClassesThat(simpleName("Current").or(simpleName("StepCounter")))
        .check(PLUGIN);
  }

  @Test
  void onlyTheScopeKeepsRewritesOut() throws IOException {
    try (Stream<Path> sources = Files.walk(Path.of("src/main/java"))) {
      assertThat(sources.filter(Files::isRegularFile).filter(ArchitectureTest::keepsOut))
          .isNotEmpty()
          .allMatch(file -> file.getParent().endsWith("hive/scope"));
    }
  }

  private static boolean keepsOut(Path source) {
    return org.assertj.core.util.Files.contentOf(source.toFile(), "UTF-8")
        .contains("\"rewrites keep out");
  }
}
