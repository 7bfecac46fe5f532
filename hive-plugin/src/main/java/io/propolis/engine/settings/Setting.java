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
  /** Not {@code hive.}, since SET rejects unknown keys under that. */
  static final String PREFIX = "propolis.";

  private static final List<Setting<?>> ALL = new ArrayList<>();

  public static final Setting<Mode> MODE =
      choice(
          "mode",
          Mode.ON,
          "`on`; `repairs`: no rewrites; `shadow`: report what would change, and run Hive's plan,"
              + " wrong rows included; `off`: stock Hive, no output");
  static final Setting<String> DISABLED =
      text("rules.disabled", "", "Rules, passes or families to disable, or `all`");
  static final Setting<String> ENABLED =
      text("rules.enabled", "", "Rules, passes or families to enable");
  static final Setting<String> STATEMENT_DISABLED =
      text(
          "statement.FINGERPRINT.rules.disabled",
          "",
          "Rules to disable for [one recurring statement](rollout.md#one-statement)");
  static final Setting<Mode> STATEMENT_MODE =
      choice("statement.FINGERPRINT.mode", Mode.ON, "The highest mode for that statement");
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
          "Whether rewrites [stay disabled](rollout.md#after-a-fallback) for a statement that"
              + " failed with them");
  static final Setting<Boolean> LOG =
      flag("log", true, "Whether statements are [logged](log.md#the-lines)");
  static final Setting<Detail> EXPLAIN =
      choice(
          "explain",
          Detail.SUMMARY,
          "What [`EXPLAIN CBO`](#explain) adds: `off`, `summary`, `estimates`, `phases` or"
              + " `rules`");
  static final Setting<Boolean> FORCE =
      flag(
          "force",
          false,
          "Applies every rewrite that is correct, even if it is not faster. For tests");
  static final Setting<Boolean> STRICT =
      flag(
          "strict",
          false,
          "A failing rule or a bad setting fails the statement, with no retry. Earlier fallbacks"
              + " are ignored. For tests");
  static final Setting<Boolean> SAMPLE =
      flag(
          "sample",
          true,
          "Whether table files are [sampled](statistics.md) for estimates. If not, no file is"
              + " listed or read");
  static final Setting<Integer> SAMPLE_MEGABYTES =
      number("sample.megabytes", 256, "How much one statement may read for sampling");
  static final Setting<Integer> SAMPLE_FILES =
      number("sample.files", 256, "How many files it may open");
  static final Setting<Integer> SAMPLE_SECONDS =
      number("sample.seconds", 5, "How long it may wait for them");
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
          "Whether statements share samples. `bench`, `compare` and `demo` disable it, so that"
              + " their times include sampling");
  static final Setting<Integer> MAX_FIRINGS =
      number(
          "limit.firings",
          1000,
          "A pass is dropped after so many firings. Hive's push-down after it gets 20 times as"
              + " many");
  static final Setting<Integer> MAX_GROWTH =
      number(
          "limit.growth",
          20,
          "The factor by which one pass may multiply the plan's nodes (operators and expressions,"
              + " counted as at least 500)");
  static final Setting<Integer> MAX_STEPS =
      number("limit.steps", 5000, "Node visits that one pass may make, per node of the plan");
  static final Setting<Integer> MAX_SECONDS =
      number("limit.seconds", 60, "The deadline of one pass, in case no other limit stops it");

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
