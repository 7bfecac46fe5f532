package io.propolis.cli.fuzz;

import io.propolis.cli.fuzz.generate.Dice;
import io.propolis.cli.fuzz.generate.Forms;
import io.propolis.cli.fuzz.generate.RegistryCalls;
import io.propolis.cli.fuzz.generate.Schemas;
import io.propolis.cli.fuzz.generate.Shape;
import io.propolis.cli.fuzz.judge.Arbiter;
import io.propolis.cli.fuzz.judge.Setting;
import io.propolis.cli.fuzz.judge.Trial;
import io.propolis.cli.fuzz.sql.Expr.Call;
import io.propolis.cli.fuzz.sql.Query;
import io.propolis.cli.fuzz.sql.Select;
import io.propolis.cli.fuzz.sql.Table;
import io.propolis.sandbox.rows.Rows;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Draws the trials of a run, screened by DuckDB so that Hive's time goes to telling ones. */
final class Trials {
  /** Loading a schema takes as long as executing a few queries. */
  private static final int TRIALS_PER_SCHEMA = 40;

  private static final int MAX_ROWS = 500;
  private static final int MAX_NODES = 250;
  private static final int ATTEMPTS_AT_A_WRITE = 5;

  private final Dice dice;
  private final Arbiter arbiter;
  private final List<String> rules;
  private final Forms forms;
  private final RegistryCalls registryCalls;
  private List<Table> tables = List.of();
  private int drawn;

  Trials(Dice dice, Arbiter arbiter, List<String> rules) {
    this.dice = dice;
    this.arbiter = arbiter;
    this.rules = rules;
    forms = new Forms(dice);
    registryCalls = new RegistryCalls(dice);
  }

  /** Returns a plain query. */
  Trial next(Shape shape) {
    return next(shape, query -> true);
  }

  /** Returns the latest trial's query below a function of Hive's registry, if one fits. */
  Trial withRegistryCall(Trial trial) {
    // Both modes must be open to the plan, or no rewrite could move the call between them.
    Set<Setting> changed = new HashSet<>(trial.changed());
    changed.remove(Setting.NO_VECTORIZATION);
    Trial wrapped = trial.withQuery(registryCalls.above(trial.query())).withChanged(changed);
    return isTelling(wrapped, true) ? wrapped : trial;
  }

  /** Returns a plain query with nothing in it, or in its settings, that keeps rules from firing. */
  Trial nextTame(Shape shape) {
    return next(
            shape,
            query ->
                query
                    .descendants(Call.class)
                    .noneMatch(call -> call.operator().mayThrow() || call.operator().isRandom()))
        .withChanged(Set.of());
  }

  private Trial next(Shape shape, Predicate<Query> wanted) {
    if (drawn++ % TRIALS_PER_SCHEMA == 0) {
      tables = new Schemas(dice).next();
    }
    Set<Setting> changed = EnumSet.noneOf(Setting.class);
    Stream.of(Setting.values())
        .filter(setting -> dice.percent(setting.chance()))
        .forEach(changed::add);
    // Most random filters leave no row, and few faults show in an empty result.
    boolean mayBeEmpty = dice.percent(25);
    while (true) {
      Trial trial = new Trial(shape.generate(dice, tables), forms.fetch(), tables, changed, rules);
      if (wanted.test(trial.query()) && isTelling(trial, mayBeEmpty || dice.percent(5))) {
        return trial;
      }
    }
  }

  /** Returns the latest trial's query as part of a write or, if none fits, as it is. */
  Trial asWrite(Trial trial) {
    return Stream.generate(() -> as(trial, forms.write(trial.query(), tables)))
        .limit(ATTEMPTS_AT_A_WRITE)
        .filter(Optional::isPresent)
        .findFirst()
        .flatMap(write -> write)
        .orElse(trial);
  }

  /**
   * Returns the latest trial's query as a prepared statement or, if that does not fit, as it is.
   */
  Trial asPrepared(Trial trial) {
    return as(trial, forms.prepared(trial.query())).orElse(trial);
  }

  private Optional<Trial> as(Trial trial, Forms.Statement statement) {
    return Optional.of(
            new Trial(statement.query(), statement.form(), tables, trial.changed(), trial.rules()))
        .filter(
            candidate -> statement.form().fits(statement.query()) && isTelling(candidate, true));
  }

  private boolean isTelling(Trial trial, boolean mayBeEmpty) {
    if (trial.query().descendants().count() > MAX_NODES || sortsCollections(trial.query())) {
      return false;
    }
    Arbiter.Opinion opinion = arbiter.consult(trial);
    // Hive wraps around where DuckDB overflows, but any other failure would be Hive's too.
    if (opinion.rows().isEmpty() && (!trial.readsExtremeValues() || mayThrow(trial.query()))) {
      return false;
    }
    int rows = opinion.rows().map(Rows::size).orElse(1);
    return opinion.sound() && rows <= MAX_ROWS && (rows > 0 || mayBeEmpty);
  }

  private static boolean mayThrow(Query query) {
    return query.descendants(Call.class).anyMatch(call -> call.operator().mayThrow());
  }

  /** The engines order collections differently, and Hive compares no maps. */
  private static boolean sortsCollections(Query query) {
    return query
        .descendants(Select.class)
        .filter(select -> select.limit() != Select.NO_LIMIT || select.distinct())
        .flatMap(select -> select.items().stream())
        .anyMatch(item -> item.value().type().isCollection());
  }
}
