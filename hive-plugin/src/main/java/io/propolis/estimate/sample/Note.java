package io.propolis.estimate.sample;

import io.propolis.api.Estimate;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;

/** What EXPLAIN says of one table. It names columns and reasons, and never a value. */
final class Note {
  private final Consumer<String> report;
  private final Set<String> sampled = new TreeSet<>();
  private final Map<String, Set<String>> missed = new TreeMap<>();
  private String count = "";

  Note(Consumer<String> report) {
    this.report = report;
  }

  void recounted(Estimate rows, boolean wasCounted) {
    String text =
        String.format(
            Locale.ROOT,
            "%s%,.0f rows%s",
            rows.low() < rows.high() ? "about " : "",
            rows.value(),
            wasCounted ? " (the statistics are stale)" : "");
    if (!text.equals(count)) {
      count = text;
      publish();
    }
  }

  void sampled(String column) {
    sampled.add(column);
    publish();
  }

  void missed(Unavailable why) {
    missed.computeIfAbsent(why.reason(), unused -> new TreeSet<>());
    publish();
  }

  void missed(String column, Unavailable why) {
    missed.computeIfAbsent(why.reason(), unused -> new TreeSet<>()).add(column);
    publish();
  }

  private void publish() {
    StringJoiner text = new StringJoiner("; ");
    if (!count.isEmpty()) {
      text.add(count);
    }
    if (!sampled.isEmpty()) {
      text.add("sampled " + String.join(", ", sampled));
    }
    missed.forEach(
        (reason, columns) ->
            text.add(
                (columns.isEmpty() ? "nothing" : "not " + String.join(", ", columns))
                    + ", since "
                    + reason));
    report.accept(text.toString());
  }
}
