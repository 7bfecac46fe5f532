package io.propolis.engine.settings;

import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.api.Pass;
import io.propolis.api.PassProvider;
import io.propolis.api.Patterns;
import io.propolis.api.Phase;
import io.propolis.api.Place;
import io.propolis.api.Registry;
import io.propolis.engine.Gate;
import io.propolis.engine.catalog.Catalog;
import java.util.Comparator;
import java.util.List;
import java.util.Properties;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.plan.hep.HepMatchOrder;
import org.apache.calcite.rel.RelNode;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
  /** Loadable by name. */
  public static class First extends RelOptRule {
    public First() {
      super(Patterns.any(RelNode.class));
    }

    @Override
    public void onMatch(RelOptRuleCall call) {}
  }

  /** Loadable by its field. */
  public static class Second extends First {
    public static final RelOptRule SHARED = new Second();
  }

  private static class Third extends First {}

  private static final String FIRST = First.class.getName();

  static Configuration conf(String... keysAndValues) {
    Configuration conf = new Configuration(false);
    for (int i = 0; i < keysAndValues.length; i += 2) {
      conf.set(keysAndValues[i], keysAndValues[i + 1]);
    }
    return conf;
  }

  private static Settings settings(Configuration server, String... session) {
    return new Settings(conf(session), catalog(server));
  }

  static ServerSettings catalog(Configuration server) {
    PassProvider provider =
        () ->
            List.of(
                Pass.builder("main", Place.after(Phase.PPD))
                    .family("kin")
                    .rules(new First(), new Second())
                    .build(),
                Pass.builder("extra", Place.after(Phase.LIMIT))
                    .rules(new Third())
                    .offByDefault()
                    .build());
    return new ServerSettings(
        new Catalog(Registry.of(List.of(provider)), List.of()),
        server,
        StartupOptions.of(new Properties(), List::of),
        SettingsTest.class.getClassLoader());
  }

  private static Settings settings(String... session) {
    return settings(conf(), session);
  }

  private static String rulesOn(Settings settings) {
    return String.join(" ", namesOn(settings));
  }

  /** In running order. */
  static List<String> namesOn(Settings settings) {
    return new Gate(settings, false)
        .entriesOn(RelOptRule.class).stream()
            .sorted(Comparator.comparing(entry -> entry.pass().orElseThrow(), Pass.ORDER))
            .map(Object::toString)
            .toList();
  }

  @Test
  void defaults() {
    Settings settings = settings();

    assertThat(settings.mode()).isEqualTo(Settings.Mode.ON);
    assertThat(settings.explain()).isEqualTo(Settings.Detail.SUMMARY);
    assertThat(settings.isForced()).isFalse();
    assertThat(settings.isStrict()).isFalse();
    assertThat(rulesOn(settings)).isEqualTo("First Second");
    assertThat(settings.warnings()).isEmpty();
  }

  @Test
  void valuesWorkAsPeopleTypeThem() {
    Settings settings =
        settings(
            "propolis.mode",
            " Shadow\r\n",
            "propolis.force",
            "TRUE ",
            "propolis.limit.firings",
            " 7 ",
            "propolis.explain",
            "",
            "propolis.rules.disabled",
            "\r\n  first ,\r\n  SECOND,\r\n");

    assertThat(settings.warnings()).isEmpty();
    assertThat(settings.mode()).isEqualTo(Settings.Mode.SHADOW);
    assertThat(settings.isForced()).isTrue();
    assertThat(settings.limits().firings()).isEqualTo(7);
    assertThat(rulesOn(settings)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "kin, '', ''",
    "main, Second, Second",
    "all, kin, First Second",
    "First, kin, Second",
    "First, First, Second",
    "'', extra, First Second Third",
    "'', all, First Second Third"
  })
  void narrowestNameWins(String disabled, String enabled, String expected) {
    assertThat(
            rulesOn(
                settings("propolis.rules.disabled", disabled, "propolis.rules.enabled", enabled)))
        .isEqualTo(expected);
  }

  @Test
  void hivesExclusionPatternSwitchesRulesOff() {
    assertThat(rulesOn(settings("hive.cbo.rule.exclusion.regex", "Fir.*"))).isEqualTo("Second");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      propolis.mode           | shadw   | propolis.mode: 'shadw' is unknown; did you mean 'shadow'?
      propolis.strict         | ture    | propolis.strict: 'ture' is unknown; did you mean 'true'?
      propolis.rules.disabled | Secnd   | propolis.rules.disabled: 'Secnd' is unknown; did you mean 'Second'?
      propolis.limit.growth   | -3      | propolis.limit.growth: '-3' is not a whole number from 1 to 999999999
      propolis.explian        | rules   | 'propolis.explian' is not a setting; did you mean 'propolis.explain'?
      Propolis.Mode           | off     | 'Propolis.Mode' is not a setting; did you mean 'propolis.mode'?
      propolis.pass.p.rule    | First   | 'propolis.pass.p.rule' is not a setting; did you mean 'propolis.pass.p.rules'?
      propolis.pass.p.rules   | First   | propolis.pass.p.*: set exactly one of before and after
      propolis.pass.p.after   | pdd     | propolis.pass.p.after: 'pdd' is unknown; did you mean 'ppd'?
      propolis.pass.p.after   | ppd     | propolis.pass.p.*: pass p has no rules
      propolis.pass.main.after| ppd     | propolis.pass.main.*: pass main is already registered
      """)
  void mistakeIsNamedAndChangesNothing(String key, String value, String warning) {
    Settings settings = settings(key, value);

    assertThat(settings.warnings()).containsExactly(warning);
    assertThat(settings.mode()).isEqualTo(Settings.Mode.ON);
    assertThat(rulesOn(settings)).isEqualTo("First Second");
  }

  @Test
  void serverDefinesAPassFromClasses() {
    String rules = FIRST + ", " + Second.class.getName() + "#SHARED, third,";
    String[] pass = {
      "propolis.pass.mine.before",
      "Column_Pruning",
      "propolis.pass.mine.rules",
      rules,
      "propolis.pass.mine.order",
      "bottom-up",
      "propolis.pass.mine.limit",
      "3",
      "propolis.pass.mine.grouped",
      "true"
    };
    Settings settings = settings(conf(pass), pass);

    assertThat(settings.warnings()).isEmpty();
    Pass mine = settings.passes().get(2);
    assertThat(mine.place()).isEqualTo(Place.before(Phase.COLUMN_PRUNING));
    assertThat(mine.rules()).map(Object::toString).containsExactly("First", "Second", "Third");
    assertThat(mine.order()).isEqualTo(HepMatchOrder.BOTTOM_UP);
    assertThat(mine.matchLimit()).isEqualTo(3);
    assertThat(mine.isGrouped()).isTrue();
    assertThat(mine.pushesDown()).isFalse();
  }

  @Test
  void sessionCannotLoadAClass() {
    Settings settings =
        settings("propolis.pass.mine.after", "ppd", "propolis.pass.mine.rules", FIRST);

    assertThat(settings.passes()).extracting(Pass::name).doesNotContain("mine");
    assertThat(settings.warnings())
        .singleElement()
        .asString()
        .endsWith("classes load only from the server's configuration");
  }

  @Test
  void missingClassIsNamed() {
    String[] pass = {
      "propolis.pass.mine.after", "ppd", "propolis.pass.mine.rules", "com.example.Gone"
    };

    assertThat(settings(conf(pass), pass).warnings())
        .singleElement()
        .asString()
        .contains("ClassNotFoundException: com.example.Gone");
  }
}
