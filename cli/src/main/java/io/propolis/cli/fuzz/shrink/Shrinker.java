package io.propolis.cli.fuzz.shrink;

import io.propolis.cli.fuzz.judge.Arbiter;
import io.propolis.cli.fuzz.judge.Trial;
import io.propolis.cli.fuzz.sql.Expr.Ref;
import io.propolis.cli.fuzz.sql.Query;
import io.propolis.cli.fuzz.sql.Storage;
import io.propolis.cli.fuzz.sql.Table;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes a failing trial small: fewer rules, a plainer statement, fewer rows, default settings. */
public final class Shrinker {
  private final Arbiter arbiter;
  private final List<String> repairs;
  private final Predicate<Trial> stillFails;
  private final Set<Trial> tried = new HashSet<>();
  private int attemptsLeft;
  private Trial smallest;

  private Shrinker(
      Trial failing,
      List<String> repairs,
      Predicate<Trial> stillFails,
      Arbiter arbiter,
      int attempts) {
    this.smallest = failing;
    this.stillFails = stillFails;
    this.arbiter = arbiter;
    this.repairs = repairs;
    this.attemptsLeft = attempts;
    tried.add(failing);
  }

  /**
   * Returns the smallest failing trial found.
   *
   * @param attempts how often to call {@code stillFails}, which is only given sound queries
   */
  public static Trial shrink(
      Trial failing,
      List<String> repairs,
      Predicate<Trial> stillFails,
      Arbiter arbiter,
      int attempts) {
    Shrinker shrinker = new Shrinker(failing, repairs, stillFails, arbiter, attempts);
    Trial before;
    do {
      before = shrinker.smallest;
      shrinker.round();
    } while (!shrinker.smallest.equals(before));
    return shrinker.smallest;
  }

  private void round() {
    reduce(this::fewerRules);
    reduce(trial -> trial.form().simpler().map(trial::withForm));
    reduce(trial -> Reductions.of(trial.query()).stream().map(trial::withQuery));
    reduce(trial -> eachSmaller(trial.changed()).map(trial::withChanged));
    reduceTables(table -> Stream.of(table.withColumns(columnsRead(smallest.query()))));
    reduceTables(table -> Stream.of(table.withStorage(Storage.TEXT)));
    reduceTables(table -> eachSmaller(table.traits()).map(table::withTraits));
    reduceTables(table -> Reductions.partsLeftOut(table.rows()).map(table::withRows));
  }

  /** The repairs stay: without them, a shrunk query would drift toward the faults that they fix. */
  private Stream<Trial> fewerRules(Trial trial) {
    List<String> rewrites = trial.rules().stream().filter(rule -> !repairs.contains(rule)).toList();
    return Reductions.partsLeftOut(rewrites)
        .map(kept -> trial.withRules(Stream.concat(kept.stream(), repairs.stream()).toList()));
  }

  private void reduceTables(Function<Table, Stream<Table>> candidates) {
    reduce(trial -> trial.tables().stream().flatMap(candidates).map(trial::withTable));
  }

  /** Takes the first candidate that still fails, until none does. */
  private void reduce(Function<Trial, Stream<Trial>> candidates) {
    while (attemptsLeft > 0) {
      Optional<Trial> next = candidates.apply(smallest).filter(this::fails).findFirst();
      if (next.isEmpty()) {
        return;
      }
      smallest = next.get();
    }
  }

  private boolean fails(Trial candidate) {
    if (attemptsLeft == 0
        || !tried.add(candidate)
        || !candidate.form().fits(candidate.query())
        || !arbiter.consult(candidate).sound()) {
      return false;
    }
    attemptsLeft--;
    return stillFails.test(candidate);
  }

  private static Set<String> columnsRead(Query query) {
    return query.descendants(Ref.class).map(Ref::name).collect(Collectors.toSet());
  }

  /** Returns the empty set, then the set without each of its members. */
  private static <T extends Enum<T>> Stream<Set<T>> eachSmaller(Set<T> set) {
    return Stream.concat(
            Stream.of(List.<T>of()), Reductions.eachLeftOut(set.stream().sorted().toList()))
        .map(Set::copyOf);
  }
}
