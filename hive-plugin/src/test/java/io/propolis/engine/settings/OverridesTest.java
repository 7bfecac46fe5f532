package io.propolis.engine.settings;

import static io.propolis.engine.settings.SettingsTest.catalog;
import static io.propolis.engine.settings.SettingsTest.conf;
import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.engine.settings.Settings.Mode;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;

class OverridesTest implements Overrides {
  private static final String MODE = "propolis.mode";
  private static final String DISABLED = "propolis.rules.disabled";
  private static final String THIS = "propolis.statement.0123456789ABCDEF.";
  private static final String OTHER = "propolis.statement.1111111111111111.";

  private final Configuration server = conf(MODE, "shadow");
  private final Configuration session = new Configuration(server);
  private final Map<String, String> file = new HashMap<>();
  private final Map<String, String> lastGood = new HashMap<>();
  private final Set<String> setBySession = new HashSet<>();
  private final Set<String> failed = new HashSet<>();

  @Override
  public Map<String, String> controlFile() {
    return file;
  }

  @Override
  public Map<String, String> lastGoodValues() {
    return lastGood;
  }

  @Override
  public boolean isSetBySession(String key) {
    return setBySession.contains(key);
  }

  @Override
  public boolean isStatement(String fingerprint) {
    return fingerprint.equals("0123456789abcdef");
  }

  @Override
  public Set<String> failedRewrites() {
    return failed;
  }

  private Settings settings() {
    return new Settings(session, catalog(server), this);
  }

  private List<String> rulesOn() {
    return SettingsTest.namesOn(settings());
  }

  @Test
  void theFileOverridesTheServerAndYieldsToTheSession() {
    file.put(MODE, "On");
    assertThat(settings().mode()).isEqualTo(Mode.ON);
    setBySession.add(MODE);
    assertThat(settings().mode()).isEqualTo(Mode.SHADOW);
    setBySession.clear();
    session.set(MODE, "off");
    assertThat(settings().mode()).isEqualTo(Mode.OFF);
  }

  @Test
  void aMistakeInTheFileLeavesTheServersValueNotTheDefault() {
    file.put(MODE, "of");
    assertThat(settings().mode()).isEqualTo(Mode.SHADOW);
    assertThat(settings().warnings()).singleElement().asString().contains("'of' is unknown");
  }

  @Test
  void offInTheFileBeatsTheSession() {
    file.put(MODE, " OFF");
    session.set(MODE, "on");
    setBySession.add(MODE);
    assertThat(settings().mode()).isEqualTo(Mode.OFF);
  }

  @Test
  void aMistakeOfTheSessionLeavesItsLastGoodModeOrElseTheServers() {
    session.set(MODE, "of");
    assertThat(settings().mode()).isEqualTo(Mode.SHADOW);
    file.put(MODE, "repairs");
    assertThat(settings().mode()).isEqualTo(Mode.REPAIRS);
    lastGood.put(MODE, "off");
    assertThat(settings().mode()).isEqualTo(Mode.OFF);
    assertThat(settings().warnings()).singleElement().asString().contains("'of' is unknown");
  }

  @Test
  void aSessionCanLowerWhatSamplingMaySpendButNotRaiseIt() {
    file.put("propolis.sample.seconds", "9");
    session.set("propolis.sample.seconds", "10");
    session.set("propolis.sample.megabytes", "257");
    session.set("propolis.sample.files", "3");
    SampleLimits limits = settings().sampling().get();
    assertThat(Arrays.asList(limits.seconds, limits.megabytes, limits.files))
        .containsExactly(9, 256, 3);
    assertThat(settings().warnings()).hasSize(2).allMatch(it -> it.contains("cannot raise"));
  }

  @Test
  void anEmptyValueInTheFileClearsTheServers() {
    server.set(DISABLED, "First");
    session.set(DISABLED, "First");
    file.put(DISABLED, "");
    assertThat(rulesOn()).containsExactly("First", "Second");
  }

  @Test
  void modeRepairsRunsNoRewriteEvenByName() {
    session.set(MODE, "repairs");
    session.set("propolis.rules.enabled", "First");
    assertThat(rulesOn()).isEmpty();
  }

  @Test
  void aStatementsRulesAreOffWhateverItsSessionEnables() {
    session.set("propolis.rules.enabled", "First, Third");
    file.put(THIS + "rules.disabled", "KIN,");
    file.put(OTHER + "rules.disabled", "Third");
    assertThat(rulesOn()).containsExactly("Third");
    assertThat(settings().heldBack()).containsExactly("kin, by " + THIS + "rules.disabled");
    assertThat(settings().warnings()).isEmpty();
  }

  @Test
  void aStatementsModeOnlyHoldsBack() {
    file.put(THIS + "mode", "repairs");
    assertThat(settings().mode()).isEqualTo(Mode.SHADOW);
    session.set(MODE, "on");
    assertThat(settings().mode()).isEqualTo(Mode.REPAIRS);
  }

  @Test
  void aFailedRewriteIsOffUnlessTheSessionForgetsOrIsStrict() {
    failed.add("First");
    assertThat(rulesOn()).containsExactly("Second");
    session.set("propolis.strict", "true");
    assertThat(rulesOn()).contains("First");
    session.set("propolis.strict", "false");
    session.set("propolis.fallback.remember", "false");
    assertThat(rulesOn()).contains("First");
  }

  @Test
  void aFileIsCheckedForEveryStatement() {
    file.put(OTHER + "rules.disabled", "Frist");
    file.put("propolis.statement.123.mode", "off");
    assertThat(Settings.problemsOf(file, catalog(server)))
        .hasSize(2)
        .anyMatch(problem -> problem.contains("did you mean 'First'"))
        .anyMatch(problem -> problem.contains("16 hexadecimal digits"));
  }

  @Test
  void aSessionCannotNameTheFile() {
    session.set(Setting.CONTROL_FILE.key, "other.properties");
    assertThat(settings().warnings()).singleElement().asString().contains("the server starts");
  }
}
