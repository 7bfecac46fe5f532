package io.propolis.engine.settings;

import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.api.Pass;
import io.propolis.api.Registry;
import io.propolis.engine.catalog.Catalog;
import io.propolis.engine.settings.Settings.Mode;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;

class StartupOptionsTest {
  private static final String MODE = "propolis.mode";
  private static final String RULE = SettingsTest.First.class.getName();
  private static final Map<String, String> PASS =
      Map.of("propolis.pass.p.after", "ppd", "propolis.pass.p.rules", RULE);

  private final Configuration conf = new Configuration(false);

  private Settings settings(Map<String, String> system, String... jvmArguments) {
    Properties properties = new Properties();
    properties.putAll(system);
    return new Settings(
        conf,
        new ServerSettings(
            new Catalog(Registry.of(List.of()), List.of()),
            new Configuration(false),
            StartupOptions.of(properties, () -> List.of(jvmArguments)),
            getClass().getClassLoader()));
  }

  @Test
  void overrideDefaultsAndFiles() {
    conf.set(MODE, "on", "hive-site.xml");

    Settings settings = settings(Map.of(MODE, "shadow", "propolis.limit.firings", "7"));

    assertThat(settings.mode()).isEqualTo(Mode.SHADOW);
    assertThat(settings.limits().firings()).isEqualTo(7);
  }

  @Test
  void yieldToASession() {
    conf.set(MODE, "on");

    assertThat(settings(Map.of(MODE, "shadow")).mode()).isEqualTo(Mode.ON);
  }

  @Test
  void holdAgainOnceTheSessionsValueIsGone() {
    conf.set(MODE, "on");
    conf.unset(MODE);

    assertThat(settings(Map.of(MODE, "shadow")).mode()).isEqualTo(Mode.SHADOW);
  }

  @Test
  void leaveTheFilesValueIfEmpty() {
    conf.set(MODE, "off", "hive-site.xml");

    assertThat(settings(Map.of(MODE, "")).mode()).isEqualTo(Mode.OFF);
  }

  @Test
  void warnOfAMistypedKeyButNotOfTheSandboxsOrMavens() {
    Map<String, String> system =
        Map.of(
            "propolis.mod",
            "off",
            "propolis.home",
            "/p",
            "propolis.sandbox.dir",
            "/p/s",
            "propolis.version",
            "0.1.0");

    assertThat(settings(system).warnings())
        .containsExactly("'propolis.mod' is not a setting; did you mean 'propolis.mode'?");
  }

  @Test
  void loadAClassOnlyFromTheJvmsCommandLine() {
    assertThat(settings(PASS, "-Dpropolis.pass.p.rules=" + RULE).passes())
        .extracting(Pass::name)
        .containsExactly("p");
    assertThat(settings(PASS).warnings()).singleElement().asString().contains("is not loaded");
  }

  @Test
  void aFileMayTakeItsValueFromAVariable() {
    conf.set("site.mode", "shadow");
    conf.set(MODE, "${site.mode}", "hive-site.xml");

    assertThat(settings(Map.of()).mode()).isEqualTo(Mode.SHADOW);
  }
}
