package io.propolis.sandbox.qtest;

import io.propolis.sandbox.io.InputException;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Which tests to run, as Hive's {@code qfile} and {@code qfile_regex} properties say it. */
public record Selection(List<String> names, Pattern regex) {
  /** Either may be blank. Names are split at commas and spaces, and win over the expression. */
  public static Selection of(String names, String regex) {
    try {
      return new Selection(
          Arrays.stream(names.split("[,\\s]+", -1))
              .filter(name -> !name.isEmpty())
              .map(name -> name.replaceFirst(".*/", "").replaceFirst("(?<!\\.[qQ])$", ".q"))
              .toList(),
          Pattern.compile(regex.isBlank() ? ".*" : regex));
    } catch (PatternSyntaxException e) {
      throw new InputException("qfile_regex is not a regular expression: " + e.getMessage(), e);
    }
  }

  boolean includes(QTest test) {
    return names.isEmpty()
        ? regex.matcher(test.name().replaceFirst("\\.[qQ]$", "")).matches()
        : names.contains(test.name());
  }
}
