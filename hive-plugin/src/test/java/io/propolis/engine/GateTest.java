package io.propolis.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.verify;

import io.propolis.api.Registry;
import io.propolis.api.RuleInfo;
import io.propolis.api.spi.Observer;
import io.propolis.engine.catalog.Catalog;
import io.propolis.engine.catalog.Entry;
import io.propolis.engine.catalog.Entry.Role;
import io.propolis.engine.settings.ServerSettings;
import io.propolis.engine.settings.Settings;
import io.propolis.engine.settings.StartupOptions;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GateTest {
  private static final Entry REWRITE = entry("Fast", "graph", Role.REWRITE);
  private static final Entry REPAIR = entry("Right", "repair", Role.REPAIR);
  private static final Entry WORKAROUND = entry("Safe", "workaround", Role.WORKAROUND);
  private static final Entry UNFIT = entry("Unfit", "repair", Role.REPAIR);

  private final Observer observer = mock(Observer.class);

  private static Entry entry(String name, String family, Role role) {
    return new Entry(new RuleInfo(name, family, "", "", role == Role.REPAIR, true), role, name);
  }

  private static Gate gate(String key, String value, boolean isRetry) {
    Configuration conf = new Configuration(false);
    conf.set(key, value);
    Catalog catalog =
        new Catalog(
            Registry.of(List.of()),
            List.of(REWRITE, REPAIR, WORKAROUND, UNFIT),
            Map.of("Unfit", "this Hive lacks it"));
    ServerSettings server =
        new ServerSettings(
            catalog,
            new Configuration(false),
            StartupOptions.of(new Properties(), List::of),
            GateTest.class.getClassLoader());
    return new Gate(new Settings(conf, server), isRetry);
  }

  @ParameterizedTest
  @CsvSource({
    "propolis.mode, on, false, Fast Right Safe",
    "propolis.mode, on, true, Right Safe",
    "propolis.mode, repairs, false, Right Safe",
    "propolis.mode, shadow, false, Fast Right",
    "propolis.mode, off, false, ''",
    "propolis.rules.disabled, all, false, Safe",
    "propolis.rules.disabled, workaround, false, Fast Right",
    "propolis.rules.disabled, graph Right, false, Safe",
    "propolis.rules.enabled, Unfit, false, Fast Right Safe",
    "hive.cbo.rule.exclusion.regex, .*, false, Safe"
  })
  void entriesThatAreOn(String key, String value, boolean isRetry, String expected) {
    Gate gate = gate(key, value, isRetry);
    assertThat(
            gate.entriesOn(Object.class).stream().map(Entry::name).collect(Collectors.joining(" ")))
        .isEqualTo(expected);
    assertThat(gate.settings().warnings()).isEmpty();
  }

  @Test
  void shadowModeReportsOnceAndLetsNothingAct() {
    Gate gate = gate("propolis.mode", "shadow", false);
    assertThat(gate.fireOnce(REWRITE, observer)).isFalse();
    assertThat(gate.fireOnce(REWRITE, observer)).isFalse();
    verify(observer).acted("Fast", "Fast");
    assertThat(gate.hasChangedPlan()).isFalse();
  }

  @Test
  void onlyARewriteMakesAPlanWorthARetry() {
    Gate gate = gate("propolis.mode", "on", false);
    assertThat(gate.fire(WORKAROUND, observer)).isTrue();
    assertThat(gate.hasChangedPlan()).isFalse();
    gate.fire(REPAIR, observer);
    assertThat(gate.hasChangedPlan()).isTrue();
    assertThat(gate.hasRewritten()).isFalse();
    gate.fire(REWRITE, observer);
    assertThat(gate.hasRewritten()).isTrue();
  }

  @ParameterizedTest
  @CsvSource({
    "propolis.mode, on, true, true",
    "propolis.mode, on, false, false",
    "propolis.mode, shadow, true, false",
    "propolis.strict, true, false, true"
  })
  void failuresThatEndTheStatement(String key, String value, boolean needed, boolean fatal) {
    Gate gate = gate(key, value, false);
    Runnable failure = () -> gate.failed("rule Right", needed, new AssertionError("broken"));
    if (fatal) {
      assertThatThrownBy(failure::run)
          .hasMessage("Propolis rule Right failed: java.lang.AssertionError: broken");
    } else {
      failure.run();
    }
    assertThat(gate.fatalFailure().isPresent()).isEqualTo(fatal);
  }
}
