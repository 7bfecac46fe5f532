package io.propolis.sandbox.qtest;

import io.propolis.sandbox.check.Expectations;
import io.propolis.sandbox.io.InputException;
import io.propolis.sandbox.io.TextFiles;
import io.propolis.sandbox.script.Statement;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The contents of a {@code .q} file: its statements, its {@code qt:} directives and markers. */
final class QFile {
  private static final Pattern DIRECTIVE = Pattern.compile("--! ?qt:([a-z]+)(?::(.*))?");
  private static final Set<String> SUPPORTED =
      Set.of("dataset", "replace", "disabled", "timezone", "transactional");
  private static final Set<String> NEED_HIVES_DRIVER =
      Set.of("authorizer", "sysdb", "database", "scheduledqueryservice", "scheduledquerycleaner");

  private final String name;
  private final String text;
  private final List<Statement> statements;
  private final Map<String, List<String>> directives = new HashMap<>();

  QFile(String name, String text) {
    this.name = name;
    this.text = text;
    List<Statement> pieces = QSplitter.split(name, text);
    this.statements = pieces.subList(0, pieces.size() - 1);
    if (!Expectations.of(pieces.get(pieces.size() - 1)).isEmpty()) {
      throw new InputException(name + ": no statement follows the last propolis: directive");
    }
    List<String> lines = text.lines().toList();
    for (int i = 0; i < lines.size(); i++) {
      Matcher directive = DIRECTIVE.matcher(lines.get(i).strip());
      if (directive.matches()) {
        add(directive.group(1), Objects.toString(directive.group(2), "").strip(), i + 1);
      }
    }
  }

  static QFile read(Path file) {
    return new QFile(String.valueOf(file.getFileName()), TextFiles.read(file));
  }

  private void add(String directive, String argument, int line) {
    if (!SUPPORTED.contains(directive) && !NEED_HIVES_DRIVER.contains(directive)) {
      throw new InputException("%s:%d: unknown directive qt:%s".formatted(name, line, directive));
    }
    if (argument.isEmpty() && SUPPORTED.contains(directive) && !directive.equals("transactional")) {
      throw new InputException("%s:%d: qt:%s needs an argument".formatted(name, line, directive));
    }
    directives.computeIfAbsent(directive, key -> new ArrayList<>()).add(argument);
  }

  String name() {
    return name;
  }

  List<Statement> statements() {
    return statements;
  }

  /** The argument of each directive of that name. */
  List<String> arguments(String directive) {
    return directives.getOrDefault(directive, List.of());
  }

  /** Whether a marker such as {@code SORT_QUERY_RESULTS} is anywhere in the file. */
  boolean isMarked(String marker) {
    return text.contains("-- " + marker);
  }

  /** Why the file is not to be run here, if it is not. */
  Optional<String> reasonToSkip() {
    return arguments("disabled").stream()
        .findFirst()
        .or(
            () ->
                NEED_HIVES_DRIVER.stream()
                    .filter(directives::containsKey)
                    .sorted()
                    .findFirst()
                    .map(directive -> "qt:" + directive + " needs Hive's own test driver"));
  }
}
