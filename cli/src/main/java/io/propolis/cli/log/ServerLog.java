package io.propolis.cli.log;

import com.google.common.collect.Interner;
import com.google.common.collect.Interners;
import io.propolis.cli.log.Measure.Plan;
import io.propolis.cli.log.Run.Mode;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/**
 * Gathers {@link Run}s from the lines of a log, in any layout: Propolis's own lines, and those in
 * which Hive gives a query's text and time. A run stays open for further lines until many later
 * ones have started, and is then handed on.
 */
final class ServerLog {
  static final int MAX_OPEN = 20_000;
  private static final int MAX_COMPILING = 1000;
  private static final int LONGEST_TEXT = 80;
  private static final String NAMES = "[\\w$.#:-]++(?:, [\\w$.#:-]++)*+";

  private static final Pattern PROPOLIS =
      Pattern.compile(
          "Propolis (?:ran query (?<ran>[^:]{1,200}+): mode=(?<mode>shadow|repairs|on)"
              + "|(?<event>would change|changed|fell back in) query (?<id>[^:]{1,200}+): (?<rules>"
              + NAMES
              + ")); statement=(?<statement>\\p{XDigit}{16})");
  private static final Pattern FIELD = Pattern.compile("\\G; (\\w++)=(" + NAMES + ")");
  private static final Pattern COMPILING =
      Pattern.compile("Compiling command\\(queryId=([^)]++)\\): ?(.*)");
  private static final Pattern COMPLETED =
      Pattern.compile(
          "Completed (compiling|executing) command\\(queryId=([^)]++)\\); Time taken:"
              + " (\\d{1,9}(?:\\.\\d+)?) s");

  /** How a log line starts, unlike the further lines of a query's text. */
  private static final Pattern ENTRY = Pattern.compile("\\b(TRACE|DEBUG|INFO|WARN|ERROR)\\b");

  /** What Hive has logged of a query before Propolis does. */
  private static final class Compiled {
    final StringBuilder text = new StringBuilder();
    double seconds;
  }

  private final Consumer<Run> sink;
  private final Map<String, Run> open = new LinkedHashMap<>();
  private final Map<String, Compiled> compiled = new LinkedHashMap<>();
  private final Interner<Plan> plans = Interners.newWeakInterner();
  private @Nullable StringBuilder continued;
  private long started;

  ServerLog(Consumer<Run> sink) {
    this.sink = sink;
  }

  void accept(String line) {
    StringBuilder text = continued;
    continued = null;
    // Hive quotes the query in its own lines, so nothing in them is taken for Propolis's.
    if (line.contains("command(queryId=")) {
      acceptOriginal(line);
      return;
    }
    int start = line.indexOf("Propolis ");
    if (start >= 0) {
      Matcher ours = PROPOLIS.matcher(line);
      if (ours.find(start)) {
        add(ours, fieldsOf(line.substring(ours.end())));
      }
    } else if (text != null && !ENTRY.matcher(line).find()) {
      extend(text, line);
    }
  }

  /** Hands on the runs that are still open. */
  void finish() {
    open.values().forEach(this::handOn);
    open.clear();
  }

  private void acceptOriginal(String line) {
    int compiling = line.indexOf("Compiling command(");
    int completed = line.indexOf("Completed ");
    if (compiling >= 0) {
      Matcher query = COMPILING.matcher(line);
      if (query.find(compiling)) {
        startText(query.group(1), query.group(2));
      }
    } else if (completed >= 0) {
      Matcher time = COMPLETED.matcher(line);
      if (time.find(completed)) {
        addTime(time.group(1), time.group(2), Double.parseDouble(time.group(3)));
      }
    }
  }

  private void addTime(String phase, String queryId, double seconds) {
    Compiled query = compiled.get(queryId);
    Run run = open.get(queryId);
    if (phase.equals("compiling") && query != null) {
      query.seconds = seconds;
    } else if (phase.equals("executing") && run != null) {
      run.executeSeconds = seconds;
    }
  }

  private void startText(String queryId, String firstLine) {
    Compiled query = new Compiled();
    compiled.put(queryId, query);
    if (compiled.size() > MAX_COMPILING) {
      compiled.remove(compiled.keySet().iterator().next());
    }
    extend(query.text, firstLine);
  }

  /** Keeps two characters more than are shown, since a space alone does not prove a longer text. */
  private void extend(StringBuilder text, String line) {
    text.append(StringUtils.left(StringUtils.normalizeSpace(line), LONGEST_TEXT + 2)).append(' ');
    continued = text.length() > LONGEST_TEXT + 1 ? null : text;
  }

  private static Map<String, String> fieldsOf(String rest) {
    Map<String, String> fields = new HashMap<>();
    Matcher field = FIELD.matcher(rest);
    while (field.find()) {
      fields.put(field.group(1), field.group(2));
    }
    return fields;
  }

  /** A second try logs its query id again, and so does a log that is given twice. */
  private void add(Matcher line, Map<String, String> fields) {
    String event = line.group("event");
    Run run = runOf(line.group(event == null ? "ran" : "id"), line.group("statement"));
    if (event == null) {
      end(run, Mode.valueOf(line.group("mode").toUpperCase(Locale.ROOT)), fields);
      return;
    }
    List<String> rules = names(line.group("rules"));
    if (event.equals("fell back in")) {
      run.failedRewrites = Run.union(run.failedRewrites, rules);
      run.rewrites = List.of();
      run.saving = Double.NaN;
      return;
    }
    run.repairs = Run.union(run.repairs, names(fields.get("repairs")));
    run.rewrites =
        Run.union(run.rewrites, rules.stream().filter(it -> !run.repairs.contains(it)).toList());
    if (event.equals("would change")) {
      run.mode = Mode.SHADOW;
    }
    if (fields.containsKey("saving")) {
      run.saving = number(fields, "saving");
    }
  }

  private Run runOf(String queryId, String fingerprint) {
    Run run = open.computeIfAbsent(queryId, id -> new Run(id, fingerprint, started++));
    if (open.size() > MAX_OPEN) {
      Run oldest = open.values().iterator().next();
      open.remove(oldest.queryId);
      handOn(oldest);
    }
    Compiled query = compiled.remove(queryId);
    if (query != null) {
      run.text = StringUtils.abbreviate(query.text.toString().strip(), LONGEST_TEXT);
      run.compileSeconds = query.seconds;
    }
    return run;
  }

  /** The line of a second try has the time of both, and so replaces that of the first. */
  private void end(Run run, Mode mode, Map<String, String> fields) {
    try {
      String time = fields.getOrDefault("ended", fields.getOrDefault("failed", ""));
      run.time = Instant.parse(time).toEpochMilli();
    } catch (DateTimeException | ArithmeticException cutShort) {
      return;
    }
    run.hasEnded = true;
    run.hasFailed = fields.containsKey("failed");
    run.mode = mode;
    run.repairs = Run.union(run.repairs, names(fields.get("corrected")));
    Plan plan = planOf(run, names(fields.get("rewrites")), names(fields.get("repairs")));
    double sampling = number(fields, "sampling");
    run.samplingSeconds = Double.isNaN(sampling) ? 0 : sampling;
    double own = mode == Mode.SHADOW || plan.isStock() ? run.samplingSeconds : 0;
    double seconds = Math.max(0, number(fields, "seconds") - own);
    run.measure =
        Double.isNaN(seconds)
            ? null
            : new Measure(
                run.time,
                plan,
                (float) seconds,
                (float) number(fields, "task"),
                (float) number(fields, "rows"),
                (float) number(fields, "shuffled"),
                (float) number(fields, "input"));
  }

  /** The time that a fallback loses counts against the rewrites that failed. */
  private Plan planOf(Run run, List<String> rewrites, List<String> repairs) {
    return plans.intern(new Plan(Run.union(rewrites, run.failedRewrites), repairs));
  }

  /** An older Propolis logged neither the mode nor the time, but Hive's lines have the time. */
  private void handOn(Run run) {
    if (!run.hasEnded && run.isChanged()) {
      Plan plan = planOf(run, run.rewrites, run.repairs);
      if (run.mode == Mode.ON && plan.rewrites().isEmpty()) {
        run.mode = Mode.REPAIRS;
      }
      if (Double.isFinite(run.seconds())) {
        float none = Float.NaN;
        run.measure = new Measure(run.time, plan, (float) run.seconds(), none, none, none, none);
      }
    }
    sink.accept(run);
  }

  private static double number(Map<String, String> fields, String name) {
    double value = NumberUtils.toDouble(fields.get(name), Double.NaN);
    return value >= 0 && value <= Long.MAX_VALUE ? value : Double.NaN;
  }

  private static List<String> names(@Nullable String list) {
    return list == null ? List.of() : List.of(StringUtils.split(list, ", "));
  }
}
