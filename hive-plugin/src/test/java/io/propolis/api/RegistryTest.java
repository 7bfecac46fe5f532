package io.propolis.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RegistryTest {
  private static class Idle extends RelOptRule {
    Idle(String name) {
      super(Patterns.any(RelNode.class), name);
    }

    @Override
    public void onMatch(RelOptRuleCall call) {}
  }

  private record Early(List<Pass> passes) implements PassProvider {}

  private record Late(List<Pass> passes) implements PassProvider {}

  private static Pass pass(String name, Place place, int rank) {
    return Pass.builder(name, place).rank(rank).rules(new Idle("RuleOf_" + name)).build();
  }

  @Test
  void passesRunByPlaceThenRankThenNameWhateverTheOrderOfProviders() {
    var first =
        new Early(
            List.of(pass("z", Place.after(Phase.PPD), -1), pass("b", Place.after(Phase.PPD), 0)));
    var second =
        new Late(
            List.of(pass("a", Place.after(Phase.PPD), 0), pass("y", Place.before(Phase.PPD), 9)));

    for (var providers : List.of(List.of(first, second), List.of(second, first))) {
      assertThat(Registry.of(providers).passes())
          .extracting(Pass::name)
          .containsExactly("y", "z", "a", "b");
    }
  }

  @Test
  void duplicatePassNameLeavesOutOnlyTheLaterProvider() {
    Place place = Place.after(Phase.PPD);
    Registry registry =
        Registry.of(
            List.of(
                new Late(List.of(pass("other", place, 0), pass("SAME", place, 0))),
                new Early(List.of(pass("same", place, 0)))));

    assertThat(registry.passes()).extracting(Pass::name).containsExactly("same");
    assertThat(registry.problems())
        .singleElement()
        .asString()
        .contains("Late", "pass SAME is already registered");
  }

  @Test
  void anotherClassCannotTakeARulesName() {
    Place place = Place.after(Phase.PPD);
    Pass impostor = Pass.builder("b", place).rules(new Idle("RuleOf_a") {}).build();
    Registry registry =
        Registry.of(List.of(new Early(List.of(pass("a", place, 0))), new Late(List.of(impostor))));

    assertThat(registry.passes()).extracting(Pass::name).containsExactly("a");
    assertThat(registry.problems())
        .singleElement()
        .asString()
        .contains("rule RuleOf_a is already registered");
  }

  @Test
  void providerThatThrowsDisablesOnlyItself() {
    PassProvider broken =
        () -> {
          throw new NoClassDefFoundError("com/example/Missing");
        };
    Registry registry =
        Registry.of(List.of(broken, new Early(List.of(pass("a", Place.after(Phase.PPD), 0)))));

    assertThat(registry.rules()).extracting(RuleInfo::name).containsExactly("RuleOf_a");
    assertThat(registry.problems()).singleElement().asString().contains("com/example/Missing");
  }

  @Test
  void providerThatCannotBeLoadedDisablesOnlyItself(@TempDir Path jar) throws IOException {
    Path services = Files.createDirectories(jar.resolve("META-INF/services"));
    Files.writeString(
        services.resolve(PassProvider.class.getName()), "com.example.Gone\r\nCorrupt\r\n");
    Files.writeString(jar.resolve("Corrupt.class"), "not a class file");
    ClassLoader ours = getClass().getClassLoader();

    try (var loader = new URLClassLoader(new URL[] {jar.toUri().toURL()}, ours)) {
      Registry registry = Registry.load(loader);

      assertThat(registry.problems())
          .hasSize(2)
          .anyMatch(p -> p.contains("com.example.Gone"))
          .anyMatch(p -> p.contains("Corrupt"));
      assertThat(registry.rules()).isNotEmpty().hasSameSizeAs(Registry.load(ours).rules());
    }
  }

  @Test
  void malformedPassesAreRefusedWithTheCause() {
    assertThatThrownBy(() -> Place.in(Phase.PPD)).hasMessageContaining("before or after");
    assertThatThrownBy(() -> Pass.builder("a b", Place.after(Phase.PPD)))
        .hasMessageContaining("'a b'");
    assertThatThrownBy(() -> Pass.builder("a", Place.after(Phase.PPD)).build())
        .hasMessageContaining("no rules");
  }
}
