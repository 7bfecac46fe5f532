package io.propolis.engine.settings;

import io.propolis.engine.settings.Settings.Mode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What {@code propolis.statement.FINGERPRINT.*} and earlier fallbacks deny one recurring statement.
 * They only ever hold back, so they can win over whatever the statement's job sets.
 */
final class StatementSettings {
  private static final String PREFIX = "propolis.statement.";
  private static final Pattern KEY =
      Pattern.compile(Pattern.quote(PREFIX) + "(\\p{XDigit}{16})\\..*");

  /** The folded names of rules, passes and families. */
  final Set<String> vetoed = new HashSet<>();

  /** A line for EXPLAIN about each thing that is held back. */
  final List<String> reasons = new ArrayList<>();

  private Mode ceiling = Setting.STATEMENT_MODE.defaultValue;

  /**
   * Removes the keys of all statements from the settings, and reads those of this one.
   *
   * @param names finds what a key's value names, and warns of the rest
   */
  void takeFrom(
      SortedMap<String, String> settings,
      Overrides overrides,
      Choices choices,
      BiFunction<String, String, List<String>> names) {
    Map<String, String> own = settings.subMap(PREFIX, PREFIX + Character.MAX_VALUE);
    own.forEach(
        (key, typed) -> {
          Matcher parts = KEY.matcher(key);
          if (!parts.matches()
              || Stream.of(Setting.STATEMENT_MODE, Setting.STATEMENT_DISABLED)
                  .noneMatch(it -> it.keyFor(parts.group(1)).equals(key))) {
            choices.warn(
                Choices.quote(key)
                    + " is not a setting; a fingerprint has 16 hexadecimal digits, and is followed"
                    + " by .mode or .rules.disabled");
          } else if (overrides.isStatement(parts.group(1).toLowerCase(Locale.ROOT))) {
            if (key.equals(Setting.STATEMENT_MODE.keyFor(parts.group(1)))) {
              Setting.STATEMENT_MODE.parse(choices, key, typed).ifPresent(it -> lower(it, key));
            } else {
              veto(names.apply(key, typed), "by " + key);
            }
          }
        });
    own.clear();
  }

  void veto(Collection<String> names, String why) {
    if (!names.isEmpty()) {
      names.forEach(name -> vetoed.add(Choices.fold(name)));
      reasons.add(String.join(", ", names) + ", " + why);
    }
  }

  private void lower(Mode mode, String key) {
    ceiling = limit(mode);
    if (mode != Mode.ON) {
      reasons.add("to mode " + mode + ", by " + key);
    }
  }

  /** Returns whichever changes less: the given mode, or this statement's. */
  Mode limit(Mode mode) {
    return Collections.max(EnumSet.of(mode, ceiling));
  }
}
