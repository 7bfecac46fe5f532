package io.propolis.cli.test;

import io.propolis.sandbox.hive.EmbeddedHive;
import io.propolis.sandbox.io.Progress;
import io.propolis.sandbox.qtest.QResult;
import io.propolis.sandbox.qtest.QResult.Status;
import java.io.PrintWriter;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Prints how each test file fares, and the totals. */
final class Results {
  private final Map<Status, Integer> counts = new EnumMap<>(Status.class);
  private final PrintWriter out;
  private final PrintWriter err;

  Results(PrintWriter out, PrintWriter err) {
    this.out = out;
    this.err = err;
  }

  void run(String name, Supplier<QResult> test) {
    long start = System.nanoTime();
    QResult result = Progress.during(err, name, test);
    out.printf(
        Locale.ROOT,
        "%-7s %s (%.1f s)%n",
        result.status(),
        name,
        (System.nanoTime() - start) / 1e9);
    out.print(result.detail().indent(2));
    out.flush();
    counts.merge(result.status(), 1, Integer::sum);
  }

  /** Prints the totals after Hive's version and a remark. Returns whether no file failed. */
  boolean finish(String remark) {
    out.printf(
        "Hive %s%s: %s%n",
        EmbeddedHive.version(),
        remark,
        counts.entrySet().stream()
            .map(count -> count.getValue() + " " + count.getKey().name().toLowerCase(Locale.ROOT))
            .collect(Collectors.joining(", ")));
    return !counts.containsKey(Status.FAILED);
  }
}
