package io.propolis.engine.settings;

import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** Reads names and numbers as people type them, and warns of those that make no sense. */
final class Choices {
  /** Longer text is cut in warnings, and is not worth comparing in full. */
  private static final int LONGEST_QUOTE = 100;

  private final List<String> warnings;

  Choices(List<String> warnings) {
    this.warnings = warnings;
  }

  /** Splits at commas and white space. */
  static List<String> items(String list) {
    return Arrays.asList(StringUtils.split(list, ", \t\r\n"));
  }

  /** Makes {@code TOP_DOWN}, {@code top-down} and {@code Top Down} the same. */
  static String fold(Object name) {
    return name.toString().toLowerCase(Locale.ROOT).replaceAll("[\\s_-]", "");
  }

  /** Finds the option whose text was meant. */
  <T> Optional<T> pick(String key, String typed, Collection<T> options) {
    String folded = fold(typed);
    Optional<T> found = options.stream().filter(o -> fold(o).equals(folded)).findFirst();
    if (!found.isPresent()) {
      warn(key + ": " + quote(typed) + " is unknown" + suggestion(typed, options));
    }
    return found;
  }

  Optional<Boolean> flag(String key, String typed) {
    return pick(key, typed, Arrays.asList(true, false));
  }

  Optional<Integer> positive(String key, String typed) {
    String digits = typed.trim();
    if (digits.matches("0*[1-9][0-9]{0,8}")) {
      return Optional.of(Integer.valueOf(digits));
    }
    warn(key + ": " + quote(typed) + " is not a whole number from 1 to 999999999");
    return Optional.empty();
  }

  void unknownKey(String key, Collection<String> keys) {
    warn(quote(key) + " is not a setting" + suggestion(key, keys));
  }

  void warn(String text) {
    warnings.add(text);
  }

  static String quote(String typed) {
    return "'" + StringUtils.abbreviate(typed.trim(), LONGEST_QUOTE) + "'";
  }

  // The replacement for the deprecated method is in commons-text, which hive-exec does not bundle.
  @SuppressWarnings("deprecation")
  private static String suggestion(String typed, Collection<?> options) {
    String folded = StringUtils.left(fold(typed), LONGEST_QUOTE);
    return options.stream()
        .map(Object::toString)
        .min(Comparator.comparingInt(o -> StringUtils.getLevenshteinDistance(folded, fold(o))))
        .map(nearest -> "; did you mean '" + nearest + "'?")
        .orElse("");
  }
}
