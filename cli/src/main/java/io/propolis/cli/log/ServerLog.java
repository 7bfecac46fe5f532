package io.propolis.cli.log;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Gathers {@link Run}s from the lines of a log, in any layout: Propolis's own lines, and those in
 * which Hive gives a query's text and time. It keeps little of the queries that did not change.
 */
final class ServerLog {
  private static final int LONGEST_TEXT = 80;
  private static final int MAX_COMPILING = 1000;
  private static final String NAMES = "[\\w$.#:-]++(?:, [\\w$.#:-]++)*+";

  private static final Pattern PROPOLIS =
      Pattern.compile(
          "Propolis (?<event>would change|changed|fell back in) query (?<id>[^:]++): (?<rules>"
              + NAMES
              + "); statement=(?<statement>\\p{XDigit}{16})(?:; repairs=(?<repairs>"
              + NAMES
              + "))?(?:; saving=(?<saving>\\d+(?:\\.\\d+)?))?");
  private static final Pattern COMPILING =
      Pattern.compile("Compiling command\\(queryId=([^)]++)\\): ?(.*)");
  private static final Pattern COMPLETED =
      Pattern.compile(
          "Completed executing command\\(queryId=([^)]++)\\); Time taken: (\\d+(?:\\.\\d+)?) s");

  /** How a log line starts, unlike the further lines of a query's text. */
  private static final Pattern ENTRY = Pattern.compile("\\b(TRACE|DEBUG|INFO|WARN|ERROR)\\b");

  private final Map<String, Run> runs = new LinkedHashMap<>();
  private final Map<String, StringBuilder> texts = new LinkedHashMap<>();
  private @Nullable StringBuilder continued;

  List<Run> runs() {
    return List.copyOf(runs.values());
  }

  void accept(String line) {
    StringBuilder text = continued;
    continued = null;
    // Hive quotes the query in its own lines, so nothing in them is taken for Propolis's.
    if (line.contains("command(queryId=")) {
      acceptOriginal(line);
    } else if (line.contains("Propolis ")) {
      Matcher ours = PROPOLIS.matcher(line);
      if (ours.find()) {
        add(ours);
      }
    } else if (text != null && !ENTRY.matcher(line).find()) {
      extend(text, line);
    }
  }

  private void acceptOriginal(String line) {
    Matcher compiling = COMPILING.matcher(line);
    Matcher completed = COMPLETED.matcher(line);
    if (compiling.find()) {
      startText(compiling.group(1), compiling.group(2));
    } else if (completed.find()) {
      Run run = runs.get(completed.group(1));
      if (run != null) {
        run.seconds = Double.parseDouble(completed.group(2));
      }
    }
  }

  private void startText(String queryId, String firstLine) {
    StringBuilder text = new StringBuilder();
    texts.put(queryId, text);
    if (texts.size() > MAX_COMPILING) {
      texts.remove(texts.keySet().iterator().next());
    }
    extend(text, firstLine);
  }

  private void extend(StringBuilder text, String line) {
    text.append(StringUtils.left(StringUtils.normalizeSpace(line), LONGEST_TEXT + 1)).append(' ');
    continued = text.length() > LONGEST_TEXT ? null : text;
  }

  /** A second try logs its query id again, and so does a log that is given twice. */
  private void add(Matcher line) {
    String id = line.group("id");
    Run run = runs.computeIfAbsent(id, it -> new Run(id, line.group("statement")));
    StringBuilder text = texts.remove(id);
    if (text != null) {
      run.text = StringUtils.abbreviate(text.toString().strip(), LONGEST_TEXT);
    }
    List<String> rules = names(line.group("rules"));
    if (line.group("event").equals("fell back in")) {
      run.failedRewrites.addAll(rules);
      run.rewrites.clear();
      run.saving = Double.NaN;
      return;
    }
    run.shadow = line.group("event").equals("would change");
    run.repairs.addAll(names(line.group("repairs")));
    rules.stream().filter(rule -> !run.repairs.contains(rule)).forEach(run.rewrites::add);
    if (line.group("saving") != null) {
      run.saving = Double.parseDouble(line.group("saving"));
    }
  }

  private static List<String> names(@Nullable String list) {
    return list == null ? List.of() : List.of(list.split(", ", -1));
  }
}
