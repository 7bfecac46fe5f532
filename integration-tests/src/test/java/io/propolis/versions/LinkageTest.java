package io.propolis.versions;

import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.PropolisHook;
import io.propolis.launcher.Checkout;
import io.propolis.rules.Families;
import io.propolis.weave.Linkage;
import java.io.IOException;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One jar serves every version, so a member that only some have must fail the build. */
class LinkageTest {
  @ParameterizedTest
  @ValueSource(strings = {"4.0.1", "4.1.0", "4.2.0", "4.2.1"})
  void everyHiveAndCalciteMemberThatThePluginUsesExists(String version) throws IOException {
    try (URLClassLoader hive = Checkout.hive(version)) {
      List<Class<?>> roots = new ArrayList<>(List.of(PropolisHook.class));
      Families.catalog().entries().forEach(entry -> roots.add(entry.rule().getClass()));
      roots.removeIf(root -> !root.getName().matches("io\\.propolis\\.(rules\\.|Propolis).*"));
      Linkage linkage = new Linkage(hive, List.of());
      assertThat(roots).hasSizeGreaterThan(50).flatMap(linkage::missing).isEmpty();
    }
  }
}
