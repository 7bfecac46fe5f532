package io.propolis.sandbox.qtest;

import io.propolis.api.Registry;
import io.propolis.api.RuleInfo;
import io.propolis.sandbox.hive.EmbeddedHive;
import io.propolis.sandbox.io.Progress;
import io.propolis.sandbox.qtest.Finding.Kind;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Runs a suite on stock Hive and with every rule forced, and reports how they differ. */
public final class Differential {
  private final List<Finding> findings = new ArrayList<>();
  private final Map<String, Integer> firings = new TreeMap<>();
  private int files;
  private int planned;
  private int compared;

  private Differential() {
    Registry.load(Differential.class.getClassLoader()).rules().stream()
        .filter(RuleInfo::isOnByDefault)
        .forEach(rule -> firings.put(rule.name(), 0));
  }

  /** Returns whether Propolis broke nothing, in a run that had something to break. */
  public static boolean run(Suite suite, List<QTest> tests, PrintWriter out, PrintWriter err) {
    Differential differential = new Differential();
    long start = System.nanoTime();
    List<QTest> positive = tests.stream().filter(test -> !test.negative()).toList();
    try (Stage stage = new Stage(suite)) {
      for (QTest test : positive) {
        FileComparison file =
            Progress.during(err, test.name(), () -> FileComparison.of(stage, test));
        differential.add(file);
        err.printf(
            "[%d/%d] %s: %d planned, %d compared%s%n",
            differential.files,
            positive.size(),
            test.name(),
            file.planned(),
            file.compared(),
            file.findings().stream()
                .map(found -> ", " + found.kind())
                .distinct()
                .collect(Collectors.joining()));
      }
    }
    differential.print(out, Duration.ofNanos(System.nanoTime() - start));
    return differential.planned > 0
        && differential.findings.stream().noneMatch(finding -> finding.kind().isFault());
  }

  private void add(FileComparison file) {
    files++;
    planned += file.planned();
    compared += file.compared();
    findings.addAll(file.findings());
    file.firings().forEach(rule -> firings.merge(rule, 1, Integer::sum));
  }

  private void print(PrintWriter out, Duration time) {
    out.println("Statements whose plan each rule changed:");
    firings.forEach((rule, count) -> out.printf("%7d  %s%n", count, rule));
    for (Kind kind : Kind.values()) {
      out.printf("%n%s: %d%n", kind.heading(), of(kind).size());
      of(kind).forEach(found -> out.print((found.location() + ": " + found.detail()).indent(2)));
    }
    out.printf(
        "%n%d of %d files ran to their end on Hive %s. %d statements planned, %d results compared, in %d min %d s.%n",
        files - of(Kind.INCOMPLETE).size(),
        files,
        EmbeddedHive.version(),
        planned,
        compared,
        time.toMinutes(),
        time.toSecondsPart());
  }

  private List<Finding> of(Kind kind) {
    return findings.stream().filter(finding -> finding.kind() == kind).toList();
  }
}
