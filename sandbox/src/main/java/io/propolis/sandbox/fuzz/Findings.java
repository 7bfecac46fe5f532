package io.propolis.sandbox.fuzz;

import io.propolis.sandbox.fuzz.judge.Arbiter;
import io.propolis.sandbox.fuzz.judge.Judge;
import io.propolis.sandbox.fuzz.judge.Trial;
import io.propolis.sandbox.fuzz.judge.Verdict;
import io.propolis.sandbox.fuzz.judge.Verdict.Blame;
import io.propolis.sandbox.fuzz.judge.Verdict.Kind;
import io.propolis.sandbox.fuzz.shrink.Shrinker;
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
  private final FuzzOptions options;
  private final Judge judge;
  private final Arbiter arbiter;
  private final RuleChoice rules;
  private final PrintWriter out;

  private final Set<String> shrunk = new HashSet<>();

  Findings(FuzzOptions options, Judge judge, Arbiter arbiter, RuleChoice rules, PrintWriter out) {
    this.options = options;
    this.judge = judge;
    this.arbiter = arbiter;
    this.rules = rules;
    this.out = out;
  }

  /** Returns the verdict on the shrunk trial, which often places the fault better. */
  Verdict report(Trial trial, List<String> acting, Verdict verdict, int queryNumber) {
    Trial small = trial;
    Verdict last = verdict;
    if (options.shrinkAttempts() > 0 && isWorthShrinking(verdict.kind(), acting)) {
      Trial candidate = shrink(trial, acting, verdict.kind());
      Verdict confirmed = judge.judge(candidate, judge.rulesActing(candidate));
      if (confirmed.kind().blame() != Blame.NOBODY) {
        small = candidate;
        last = confirmed;
      }
    }
    List<String> culprits = acting.stream().filter(small.rules()::contains).toList();
    String name = "%s_%d_%d.q".formatted(last.kind(), options.seed(), queryNumber);
    String headline = last.kind().description() + (culprits.isEmpty() ? "" : " " + culprits);
    String origin =
        "Hive %s, seed %d, query %d, %s"
            .formatted(
                EmbeddedHive.version(),
                options.seed(),
                queryNumber,
                small.equals(trial) ? "not shrunk" : "shrunk");
    Path file =
        write(
            name.toLowerCase(Locale.ROOT),
            small,
            headline + "\n" + origin + "\n" + last.evidence());
    out.println(file + ": " + headline);
    return last;
  }

  /**
 * Shrinking costs as much as a hundred new queries. So it is for the faults that the run is after,
 * and once for each combination of rules.
 */
private boolean isWorthShrinking(Kind kind, List<String> acting) {
  return options.hunt() || (kind.blame() != Blame.HIVE && shrunk.add(kind + " " + acting));
  }

  private Trial shrink(Trial trial, List<String> acting, Kind kind) {
    if (kind.blame() == Blame.HIVE) {
      Trial unrewritten = trial.withRules(rules.repairs());
      return judge.hiveIsWrong(unrewritten)
          ? shrinkWhile(unrewritten, smaller -> keepsRepairs(smaller) && judge.hiveIsWrong(smaller))
          : trial;
    }
    Predicate<Trial> stillFails = smaller -> keepsRepairs(smaller) && endsAs(smaller, kind);
    Trial narrowed = trial.withRules(rules.withRepairs(acting));
    return shrinkWhile(stillFails.test(narrowed) ? narrowed : trial, stillFails);
  }

  /** Without the repairs, a shrunk query would drift toward the faults that they fix. */
  private boolean keepsRepairs(Trial trial) {
    return trial.rules().containsAll(rules.repairs());
  }

  private boolean endsAs(Trial trial, Kind kind) {
    Optional<List<String>> acting = judge.rulesActing(trial);
    if (acting.map(List::isEmpty).orElse(false)) {
      return false;
    }
    if (kind == Kind.UNDECIDED && judge.isConfirmed(trial)) {
      return false;
    }
    Kind found = judge.judge(trial, acting).kind();
    return found == kind || (kind == Kind.UNDECIDED && found == Kind.WRONG_ROWS);
  }

  private Trial shrinkWhile(Trial trial, Predicate<Trial> stillFails) {
    return Shrinker.shrink(trial, stillFails, arbiter, options.shrinkAttempts());
  }

  private Path write(String name, Trial trial, String comment) {
    Path file = options.output().resolve(name);
    try {
      return Files.writeString(file, QFile.text(trial, comment));
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot write " + file, e);
    }
  }
}
