package io.propolis.versions;

import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.hive.Linkage;
import io.propolis.launcher.Checkout;
import java.io.IOException;
import java.net.URLClassLoader;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One jar serves every version, so a member that only some have must fail the build. */
class LinkageTest {
  @ParameterizedTest
  @ValueSource(strings = {"4.0.1", "4.1.0", "4.2.0"})
  void everyHiveAndCalciteMemberThatThePluginUsesExists(String version) throws IOException {
    try (URLClassLoader hive = Checkout.hive(version)) {
      assertThat(Linkage.missing(hive)).isEmpty();
    }
  }
}
