package io.propolis.cli.fuzz;

import io.propolis.cli.fuzz.judge.Arbiter;
import io.propolis.cli.fuzz.judge.Judge;
import io.propolis.cli.fuzz.judge.Trial;
import io.propolis.cli.fuzz.judge.Verdict;
import io.propolis.cli.fuzz.judge.Verdict.Blame;
import io.propolis.cli.fuzz.judge.Verdict.Kind;
import io.propolis.cli.fuzz.shrink.Shrinker;
import io.propolis.sandbox.hive.EmbeddedHive;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Shrinks what went wrong, writes it as a {@code .q} file, and announces it. */
final class Findings {
  /** Enough of an error to tell it from others, and too little to reach its ids and times. */
  private static final int ERROR_PREFIX = 60;

  private final FuzzOptions options;
  private final Judge judge;
  private final Arbiter arbiter;
  private final RuleChoice rules;
  private final PrintWriter out;
  private final Set<String> symptomsSeen = new HashSet<>();

  /**
   * A trial and what came of it.
   *
   * @param acting the rules that changed the plan; absent if it did not compile
   */
  record Finding(Trial trial, Optional<List<String>> acting, Verdict verdict) {
    Kind kind() {
      return verdict.kind();
    }
  }

  Findings(FuzzOptions options, Judge judge, Arbiter arbiter, RuleChoice rules, PrintWriter out) {
    this.options = options;
    this.judge = judge;
    this.arbiter = arbiter;
    this.rules = rules;
    this.out = out;
  }

  /** Returns the verdict on the shrunk trial, which often places the fault better. */
  Kind report(Finding found, int queryNumber) {
    Finding small = isWorthShrinking(found) ? shrunk(found) : found;
    String name = "%s_%d_%d.q".formatted(small.kind(), options.seed(), queryNumber);
    Path file = options.output().resolve(name.toLowerCase(Locale.ROOT));
    String headline =
        "%s %s in %s"
            .formatted(small.kind().description(), suspects(small), small.trial().form().label());
    String origin =
        "Hive %s, seed %d, query %d, %s"
            .formatted(
                EmbeddedHive.version(),
                options.seed(),
                queryNumber,
                small.equals(found) ? "not shrunk" : "shrunk");
    String comment = String.join("\n", headline, origin, small.verdict().evidence());
    try {
      Files.writeString(file, QFile.text(small.trial(), comment));
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot write " + file, e);
    }
    out.println(file + ": " + headline);
    return small.kind();
  }

  private List<String> suspects(Finding finding) {
    return finding.acting().orElseGet(() -> rules.rewritesAmong(finding.trial().rules()));
  }

  /**
   * Shrinking costs as much as a hundred new queries. So it is for the faults that the run is
   * after, and once for each symptom.
   */
  private boolean isWorthShrinking(Finding found) {
    return options.shrinkAttempts() > 0
        && (options.hunt()
            || (found.kind().blame() != Blame.HIVE && symptomsSeen.add(signature(found))));
  }

  /** The rules that fired tell findings apart only where the evidence does not. */
  private static String signature(Finding found) {
    String evidence = found.verdict().evidence();
    return found.kind()
        + switch (found.kind()) {
          case WRONG_COLUMNS, WRONG_LAYOUT -> "";
          case FAILS ->
              evidence.substring(0, Math.min(evidence.length(), ERROR_PREFIX))
                  + (evidence.contains("Vertex failed") ? found.acting() : "");
          default -> found.acting().toString();
        };
  }

  private Finding shrunk(Finding found) {
    Predicate<Trial> stillFails = symptomOf(found);
    Trial narrowed =
        found
            .acting()
            .map(acting -> found.trial().withRules(rules.withRepairs(acting)))
            .filter(stillFails)
            .orElse(found.trial());
    Trial small =
        Shrinker.shrink(narrowed, rules.repairs(), stillFails, arbiter, options.shrinkAttempts());
    Optional<List<String>> acting = judge.rulesActing(small);
    Finding confirmed = new Finding(small, acting, judge.judge(small, acting));
    return confirmed.kind().blame() == Blame.NOBODY ? found : confirmed;
  }

  /** Returns the cheapest test for a fault like this one. */
  private Predicate<Trial> symptomOf(Finding found) {
    if (found.acting().isEmpty()) {
      return trial ->
          judge.rulesActing(trial).isEmpty() && judge.rulesActing(trial.onStockHive()).isPresent();
    }
    if (found.kind().blame() == Blame.HIVE) {
      return judge::hiveIsWrong;
    }
    return trial -> {
      Optional<List<String>> acting = judge.rulesActing(trial);
      if (acting.orElse(List.of()).isEmpty()) {
        return false;
      }
      Kind kind = judge.judge(trial, acting).kind();
      return kind == found.kind()
          || (kind == Kind.WRONG_ROWS && found.kind().blame() != Blame.PLUGIN);
    };
  }
}
