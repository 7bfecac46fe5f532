package io.propolis.cli.fuzz;

import io.propolis.cli.fuzz.generate.Dice;
import io.propolis.cli.fuzz.generate.Shape;
import io.propolis.cli.fuzz.judge.Arbiter;
import io.propolis.cli.fuzz.judge.Engine;
import io.propolis.cli.fuzz.judge.Judge;
import io.propolis.cli.fuzz.judge.Trial;
import io.propolis.cli.fuzz.judge.Verdict;
import io.propolis.cli.fuzz.judge.Verdict.Blame;
import io.propolis.cli.fuzz.judge.Verdict.Kind;
import java.io.PrintWriter;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** One run: draw a query, plan it, and execute it only if a rule under test changed the plan. */
final class Fuzzer {
  /** After this many plans in a row that were not worth executing, no more are likely to be. */
  private static final int MAX_IDLE_PLANS = 1000;

  private static final int QUERIES_PER_PROGRESS_LINE = 100;
  private static final int IDLE_PLANS_PER_PROGRESS_LINE = 40;
  private static final int PREPARED_PERCENT = 15;
  private static final int REGISTRY_CALL_PERCENT = 45;

  private final FuzzOptions options;
  private final RuleChoice rules;
  private final PrintWriter out;
  private final Dice dice;
  private final Arbiter arbiter;
  private final Judge judge;
  private final Trials trials;
  private final Steering steering;
  private final Findings findings;
  private final Tally tally = new Tally();

  Fuzzer(FuzzOptions options, RuleChoice rules, Engine hive, Arbiter arbiter, PrintWriter out) {
    this.options = options;
    this.rules = rules;
    this.arbiter = arbiter;
    this.out = out;
    dice = new Dice(options.seed());
    judge = new Judge(hive, arbiter, rules.repairs());
    trials = new Trials(dice, arbiter, rules.all());
    steering = new Steering(dice, options.shapes(), rules.tested());
    findings = new Findings(options, judge, arbiter, rules, out);
  }

  /** Prints the figures, and returns whether the checks passed. */
  boolean run() {
    Instant start = Instant.now();
    int idlePlans = 0;
    while (hasWork()
        && idlePlans < MAX_IDLE_PLANS
        && Duration.between(start, Instant.now()).compareTo(options.timeLimit()) < 0) {
      idlePlans = tryOneQuery() ? 0 : idlePlans + 1;
      if (idlePlans % IDLE_PLANS_PER_PROGRESS_LINE == IDLE_PLANS_PER_PROGRESS_LINE - 1) {
        out.println(
            needsStatements()
                ? tally.progress()
                : tally.planned() + " planned; not yet fired: " + String.join(", ", silentRules()));
      }
    }
    if (options.checks().contains(Check.FAULTS)) {
      tally.print(out, steering.executions());
    } else {
      out.println(tally.planned() + " planned");
    }
    out.println("Took " + Duration.between(start, Instant.now()).toSeconds() + " s");
    List<String> silent = silentRules();
    if (!silent.isEmpty()) {
      out.println("Never fired: " + String.join(", ", silent));
    }
    return silent.isEmpty() && tally.faults(Blame.PLUGIN) == 0;
  }

  private boolean hasWork() {
    return tally.faults(Blame.PLUGIN) < options.mostFaults()
        && (needsStatements() || !silentRules().isEmpty());
  }

  private boolean needsStatements() {
    return options.checks().contains(Check.FAULTS) && tally.executed() < options.queries();
  }

  private List<String> silentRules() {
    return options.checks().contains(Check.FIRING) ? steering.neverExecuted() : List.of();
  }

  /** Returns whether the query was executed. */
  private boolean tryOneQuery() {
    Shape shape = needsStatements() ? steering.nextShape() : steering.leastTriedShape();
    Trial trial =
        (needsStatements() ? trials.next(shape) : trials.nextTame(shape))
            .withRules(rulesForNextQuery());
    if (options.hunt() && !trial.isPortable()) {
      return false;
    }
    Optional<List<String>> planned = judge.rulesActing(trial);
    List<String> acting = planned.orElse(List.of());
    tally.countPlan();
    steering.planned(shape, acting);
    if (planned.isPresent() && !isWorthExecuting(acting)) {
      return false;
    }
    if (!options.checks().contains(Check.FAULTS)) {
      steering.executed(acting);
      return planned.isPresent();
    }
    Trial statement = planned.isPresent() ? inSomeForm(withSomeCall(trial, acting)) : trial;
    if (statement.equals(trial)) {
      return execute(trial, planned);
    }
    // A rule that fires on a query may keep out of a write.
    Optional<List<String>> replanned = judge.rulesActing(statement);
    boolean unchanged = replanned.isPresent() && replanned.get().isEmpty() && !options.hunt();
    return unchanged ? execute(trial, planned) : execute(statement, replanned);
  }

  /** Not where a repair acts, whose rows need the word of DuckDB. */
  private Trial withSomeCall(Trial query, List<String> acting) {
    return Collections.disjoint(acting, rules.repairs()) && dice.percent(REGISTRY_CALL_PERCENT)
        ? trials.withRegistryCall(query)
        : query;
  }

  private Trial inSomeForm(Trial query) {
    if (100L * tally.writes() < (long) options.writePercent() * (tally.executed() + 1)) {
      return trials.asWrite(query);
    }
    return dice.percent(PREPARED_PERCENT) ? trials.asPrepared(query) : query;
  }

  private boolean execute(Trial trial, Optional<List<String>> planned) {
    List<String> acting = planned.orElse(List.of());
    Kind verdict = examine(trial, planned);
    if (verdict == Kind.SAME_ROWS || verdict == Kind.CONFIRMED) {
      verdict =
          examineSubset(trial, acting).filter(kind -> kind.blame() != Blame.NOBODY).orElse(verdict);
    }
    tally.countStatement(trial.form(), verdict, arbiter.rightRows(trial).isPresent());
    if (verdict == Kind.STOCK_FAILS) {
      return false;
    }
    steering.executed(acting);
    tally.countIncidental(acting.stream().filter(rule -> !rules.tested().contains(rule)).toList());
    if (tally.executed() % QUERIES_PER_PROGRESS_LINE == 0) {
      out.println(tally.progress());
    }
    return true;
  }

  /** With all rules forced, an earlier one may always take a later one's match. */
  private List<String> rulesForNextQuery() {
    if (!needsStatements()) {
      return rules.withRepairs(steering.neverExecuted());
    }
    return rules.all();
  }

  /** Past the number of queries asked for, the run goes on only for rules yet to fire. */
  private boolean isWorthExecuting(List<String> acting) {
    return needsStatements()
        ? options.hunt() || steering.isWorthExecuting(acting)
        : !Collections.disjoint(acting, steering.neverExecuted());
  }

  private Kind examine(Trial trial, Optional<List<String>> acting) {
    if (options.quick() && acting.isPresent() && judge.isConfirmed(trial)) {
      return Kind.CONFIRMED;
    }
    Verdict verdict = judge.judge(trial, acting);
    return verdict.kind().blame() == Blame.NOBODY
        ? verdict.kind()
        : findings.report(new Findings.Finding(trial, acting, verdict), tally.executed() + 1);
  }

  /** One rule can hide another's fault, or take its match. So at times, some that fired sit out. */
  private Optional<Kind> examineSubset(Trial trial, List<String> acting) {
    List<String> rewrites = rules.rewritesAmong(acting);
    if (rewrites.isEmpty() || !dice.percent(trial.form().isWrite() ? 5 : 20)) {
      return Optional.empty();
    }
    String benched = dice.pick(rewrites);
    List<String> playing =
        rules.tested().stream().filter(rule -> !rule.equals(benched) && dice.percent(75)).toList();
    Trial subset = trial.withRules(rules.withRepairs(playing));
    Optional<List<String>> planned = judge.rulesActing(subset);
    if (planned.map(rules.repairs()::containsAll).orElse(false)) {
      return Optional.empty();
    }
    tally.countSubset();
    steering.executed(
        planned.orElse(List.of()).stream().filter(rule -> !acting.contains(rule)).toList());
    return Optional.of(examine(subset, planned));
  }
}
