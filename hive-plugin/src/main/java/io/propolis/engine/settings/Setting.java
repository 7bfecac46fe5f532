package io.propolis.engine.settings;

import io.propolis.engine.settings.Settings.Detail;
import io.propolis.engine.settings.Settings.Mode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.plan.hep.HepMatchOrder;

/**
 * The declaration of one setting: its key, its default, how it is read, and its row in {@code
 * docs/settings.md}, which a test writes from here. Capitals in a key stand for a name.
 */
public final class Setting<T> {
  static final String PREFIX = "propolis.";

  private static final List<Setting<?>> ALL = new ArrayList<>();

  public static final Setting<Mode> MODE =
      choice(
          "mode",
          Mode.ON,
          "`on`; `repairs`: no rewrites; `shadow`: report what would change, and run Hive's plan,"
              + " wrong rows included; `off`: stock Hive, no output");
  static final Setting<String> DISABLED =
      text("rules.disabled", "", "Rules, passes or families to switch off, or `all`");
  static final Setting<String> ENABLED =
      text("rules.enabled", "", "Rules, passes or families to switch on");
  static final Setting<String> STATEMENT_DISABLED =
      text(
          "statement.FINGERPRINT.rules.disabled",
          "",
          "Rules to switch off for [one recurring statement](rollout.md#one-statement)");
  static final Setting<Mode> STATEMENT_MODE =
      choice("statement.FINGERPRINT.mode", Mode.ON, "The most that its mode may be");
  public static final Setting<String> CONTROL_FILE =
      text(
          "control.file",
          "propolis.properties",
          "The [control file](rollout.md#the-control-file); a relative path starts beside"
              + " `hive-site.xml`. Read when the server starts");
  static final Setting<Boolean> REMEMBER_FALLBACKS =
      flag(
          "fallback.remember",
          true,
          "Whether rewrites [stay off](rollout.md#after-a-fallback) for a statement that has failed"
              + " with them");
  static final Setting<Boolean> LOG =
      flag(
          "log",
          true,
          "Whether a statement gets its lines in the log. `compare` turns it off for its own"
              + " runs");
  static final Setting<Detail> EXPLAIN =
      choice(
          "explain",
          Detail.SUMMARY,
          "What `EXPLAIN CBO` adds: `off`, `summary`, `estimates`, `phases` or `rules`. See [EXPLAIN](#explain)");
  static final Setting<Boolean> FORCE =
      flag(
          "force",
          false,
          "Skips every rule's \"does it pay\" test, never its \"is it correct\" test. For tests on"
              + " tiny tables");
  static final Setting<Boolean> STRICT =
      flag(
          "strict",
          false,
          "A failing rule or a bad setting fails the statement, there is no second try, and earlier"
              + " fallbacks are ignored. For tests");
  static final Setting<Boolean> SAMPLE =
      flag(
          "sample",
          true,
          "Whether [estimates come from the data](statistics.md) too. `false`: from the metastore"
              + " alone, and no file is listed or read");
  static final Setting<Integer> SAMPLE_MEGABYTES =
      number(
          "sample.megabytes",
          256,
          "What one statement may [read](statistics.md#safety) for them. A session can only lower"
              + " this and the next two");
  static final Setting<Integer> SAMPLE_FILES =
      number("sample.files", 256, "The files that it may open");
  static final Setting<Integer> SAMPLE_SECONDS =
      number("sample.seconds", 5, "How long it may wait in all");
  static final Setting<Integer> SAMPLE_MIN_ROWS =
      number(
          "sample.min.rows",
          50_000_000,
          "A statement that reads fewer rows samples an analyzed table only for what its"
              + " statistics cannot tell");
  static final Setting<Boolean> SAMPLE_CACHE =
      flag(
          "sample.cache",
          true,
          "Whether samples are shared between statements. `bench`, `compare` and `demo` turn it"
              + " off, so that their times include sampling");
  static final Setting<Integer> MAX_FIRINGS =
      number(
          "limit.firings",
          1000,
          "Firings that one pass may use. Hive's `ppd` rules, run again after it, get 20 times as"
              + " many");
  static final Setting<Integer> MAX_GROWTH =
      number(
          "limit.growth",
          20,
          "The factor by which one pass may grow the plan, counted in operators and expression"
              + " nodes. A plan counts as at least 500");
  static final Setting<Integer> MAX_STEPS =
      number(
          "limit.steps",
          5000,
          "Steps that the analyses of one pass may take for each operator and expression node of"
              + " the plan, which again counts as at least 500. A step is a visit to one such node");
  static final Setting<Integer> MAX_SECONDS =
      number(
          "limit.seconds",
          60,
          "The deadline of one pass. A backstop: the other limits keep plans from depending on the"
              + " clock");

  static final Setting<String> PASS_BEFORE =
      text("pass.NAME.before", "", "The [phase](phases.md) before which it runs");
  static final Setting<String> PASS_AFTER =
      text("pass.NAME.after", "", "The phase after which it runs. Exactly one of the two is set");
  static final Setting<String> PASS_RULES =
      text(
          "pass.NAME.rules",
          "",
          "Names of registered rules; classes, which need an `INSTANCE` field or a constructor"
              + " without arguments; or `Class#FIELD`");
  static final Setting<HepMatchOrder> PASS_ORDER =
      choice(
          "pass.NAME.order",
          HepMatchOrder.TOP_DOWN,
          "`top-down`, `bottom-up`, `depth-first` or `arbitrary`");
  static final Setting<Integer> PASS_LIMIT =
      number(
          "pass.NAME.limit",
          Integer.MAX_VALUE,
          "Stops each rule, or the group, after so many firings, and keeps the result");
  static final Setting<Boolean> PASS_GROUPED =
      flag(
          "pass.NAME.grouped",
          false,
          "Runs the rules to a common fixpoint instead of one after another");
  static final Setting<Boolean> PASS_PUSHDOWN =
      flag(
          "pass.NAME.pushdown",
          false,
          "Runs Hive's `ppd` rules again if the pass changed the plan");

  private interface Parser<T> {
    Optional<T> parse(Choices choices, String key, String typed);
  }

  public final String key;
  public final T defaultValue;

  /** In Markdown. */
  public final String meaning;

  private final Parser<T> parser;

  private Setting(String name, T defaultValue, String meaning, Parser<T> parser) {
    this.key = PREFIX + name;
    this.defaultValue = defaultValue;
    this.meaning = meaning;
    this.parser = parser;
    ALL.add(this);
  }

  /** Lists the settings as they are declared. */
  public static List<Setting<?>> all() {
    return Collections.unmodifiableList(ALL);
  }

  /** Reads a value that was typed for this setting under some key, and warns of a bad one. */
  Optional<T> parse(Choices choices, String typedKey, String typed) {
    return parser.parse(choices, typedKey, typed);
  }

  /** Returns the key with a name in place of its capitals. */
  String keyFor(String name) {
    return String.join(name, key.split("[A-Z]+"));
  }

  private static Setting<String> text(String name, String defaultValue, String meaning) {
    return new Setting<>(name, defaultValue, meaning, (choices, key, typed) -> Optional.of(typed));
  }

  private static Setting<Boolean> flag(String name, boolean defaultValue, String meaning) {
    return new Setting<>(name, defaultValue, meaning, Choices::flag);
  }

  private static Setting<Integer> number(String name, int defaultValue, String meaning) {
    return new Setting<>(name, defaultValue, meaning, Choices::positive);
  }

  private static <E extends Enum<E>> Setting<E> choice(
      String name, E defaultValue, String meaning) {
    EnumSet<E> options = EnumSet.allOf(defaultValue.getDeclaringClass());
    return new Setting<>(
        name, defaultValue, meaning, (choices, key, typed) -> choices.pick(key, typed, options));
  }
}
