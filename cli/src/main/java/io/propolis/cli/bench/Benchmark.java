package io.propolis.cli.bench;

import io.propolis.cli.bench.Result.Agreement;
import io.propolis.cli.measure.Mode;
import io.propolis.cli.measure.PlanPair;
import io.propolis.cli.measure.Rounds;
import io.propolis.cli.measure.Timed;
import io.propolis.cli.tpcds.ScaleFactor;
import io.propolis.sandbox.hive.EmbeddedSession;
import io.propolis.sandbox.hive.StatementException;
import io.propolis.sandbox.rows.RowComparison;
import io.propolis.sandbox.rows.RowDifference;
import io.propolis.sandbox.rows.Rows;
import io.propolis.sandbox.script.Script;
import io.propolis.sandbox.script.Sql;
import io.propolis.sandbox.tez.DagTimes;
import io.propolis.sandbox.tez.TaskClock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.ObjectUtils;

/**
 * Runs one workload: plans it, races the contenders and compares the rows that they return or
 * write.
 */
final class Benchmark {
  /** What to do with a query whose plan the plugin leaves as it is. */
  enum Unchanged {
    TIME,
    ONCE,
    SKIP
  }

  private final EmbeddedSession session;
  private final Spark spark;
  private final Workload workload;
  private final ScaleFactor scale;
  private final Map<Contender, List<Rows>> answers = new EnumMap<>(Contender.class);
  private final Map<Contender, Cost> costs = new EnumMap<>(Contender.class);
  private final List<String> problems = new ArrayList<>();
  private String step = "set-up";
  private Agreement agreement = Agreement.EQUAL;

  Benchmark(EmbeddedSession session, Spark spark, Workload workload, ScaleFactor scale) {
    this.session = Mode.countingSamples(session);
    this.spark = spark;
    this.workload = workload;
    this.scale = scale;
  }

  Result run(Set<Contender> contenders, Rounds rounds, Unchanged unchanged) {
    boolean changed = false;
    List<String> rules = List.of();
    try {
      Contender.STOCK.prepare(session, workload);
      new Script(workload.setup()).execute(session);
      new Script(workload.reset()).execute(session);
      step = "planning";
      PlanPair plans = PlanPair.of(session, workload.query());
      changed = plans.differ();
      rules = plans.rules();
      problems.addAll(plans.on().warnings());
      if (!changed && workload.isTooLargeForStock()) {
        problems.add("not run: no rule changed the plan, and stock Hive's would take hours");
      } else if (changed || unchanged == Unchanged.TIME) {
        race(contenders.stream().filter(each -> each.canRun(workload)).sorted().toList(), rounds);
      } else if (unchanged == Unchanged.ONCE) {
        // Planning and sampling take time even where they change nothing.
        Stream.of(Contender.STOCK, Contender.PLUGIN)
            .filter(contenders::contains)
            .forEach(each -> costs.put(each, Cost.of(List.of(execute(each)))));
      }
    } catch (StatementException e) {
      problems.add(step + " failed: " + e.getMessage());
    }
    return new Result(
        workload.name(),
        workload.group(),
        scale.value(),
        changed,
        rules,
        costs,
        agreement,
        problems);
  }

  private void race(List<Contender> contenders, Rounds rounds) {
    rounds
        .race(contenders, this::execute)
        .forEach((contender, runs) -> costs.put(contender, Cost.of(runs)));
    List<Rows> ofSpark = answers.remove(Contender.SPARK);
    answers.entrySet().stream()
        .findFirst()
        .ifPresent(first -> answers.forEach((other, rows) -> compare(first, other, rows)));
    if (ofSpark != null) {
      // Where stock Hive is wrong, Spark should have the repaired rows.
      answers.entrySet().stream()
          .min(Comparator.comparing(answer -> !answer.getKey().hasPlugin()))
          .ifPresent(hive -> compareSpark(hive.getKey(), hive.getValue().get(0), ofSpark.get(0)));
    }
  }

  private void compareSpark(Contender hive, Rows expected, Rows actual) {
    CommonTypes types = new CommonTypes(expected, actual);
    compare(
        Map.entry(hive, List.of(types.convert(expected))),
        Contender.SPARK,
        List.of(types.convert(actual)));
  }

  private void compare(
      Map.Entry<Contender, List<Rows>> expected, Contender contender, List<Rows> rows) {
    Optional<RowDifference> difference = difference(expected.getValue(), rows);
    if (difference.isEmpty()) {
      if (!writes()
          && !RowComparison.asMultisets(expected.getValue().get(0), rows.get(0)).isEmpty()) {
        note(Agreement.OTHER_TIES);
      }
    } else if (contender.hasPlugin() && isDueToRepairs(expected.getValue(), rows)) {
      note(Agreement.REPAIRED);
    } else {
      problems.add(
          "rows of %s differ from %s: %s"
              .formatted(contender, expected.getKey(), difference.get()));
    }
  }

  private void note(Agreement found) {
    agreement = ObjectUtils.max(agreement, found);
  }

  private boolean writes() {
    return !Sql.isQuery(workload.query());
  }

  /** Returns the first difference. A table's rows have no order. */
  private Optional<RowDifference> difference(List<Rows> expected, List<Rows> actual) {
    return IntStream.range(0, expected.size())
        .mapToObj(
            i ->
                writes()
                    ? RowComparison.asMultisets(expected.get(i), actual.get(i))
                    : RowComparison.asQueryAllows(workload.query(), expected.get(i), actual.get(i)))
        .filter(difference -> !difference.isEmpty())
        .findFirst();
  }

  /**
   * No repair need be named in the plan: a rewrite may take away the operator that one is for, and
   * another corrects values only as it meets them. So the repairs alone must give the rows, and
   * without them the expected ones must come back.
   */
  private boolean isDueToRepairs(List<Rows> expected, List<Rows> rows) {
    return difference(answerWithOnly("repair"), rows).isEmpty()
        && difference(expected, answerWithOnly("")).isEmpty();
  }

  private List<Rows> answerWithOnly(String rules) {
    String sql = prepare(Contender.PLUGIN);
    return answer(
        session.with(
            Map.of("propolis.rules.disabled", "all", "propolis.rules.enabled", rules),
            () -> session.execute(sql)));
  }

  private String prepare(Contender contender) {
    new Script(workload.reset()).execute(Mode.OFF.applyTo(session));
    return contender.prepare(session, workload);
  }

  /** Returns a query's own rows, or those of each table that a write has left. */
  private List<Rows> answer(Rows returned) {
    return writes() ? WrittenTables.read(session, workload.query()) : List.of(returned);
  }

  private Timed<Usage> execute(Contender contender) {
    step = contender.toString();
    return contender == Contender.SPARK ? executeOnSpark() : executeOnHive(contender);
  }

  private Timed<Usage> executeOnSpark() {
    SparkProcess process = spark.beside(session);
    Duration start = process.cpuTime();
    Timed<Rows> run = Timed.of(() -> process.execute(workload.query()));
    answers.put(Contender.SPARK, List.of(run.value()));
    double cpuSeconds = process.cpuTime().minus(start).toMillis() / 1000.0;
    return new Timed<>(new Usage(cpuSeconds, Map.of(), List.of()), run.seconds());
  }

  private Timed<Usage> executeOnHive(Contender contender) {
    String sql = prepare(contender);
    List<DagTimes> dags = new CopyOnWriteArrayList<>();
    Duration start = Usage.cpuTime();
    Timed<Rows> run =
        TaskClock.during(
            dags::add,
            () -> session.with(contender.settings(), () -> Timed.of(() -> session.execute(sql))));
    Usage usage = Usage.since(start, session, dags);
    if (!writes() || !answers.containsKey(contender)) {
      answers.put(contender, answer(run.value()));
    }
    return new Timed<>(usage, run.seconds());
  }
}
