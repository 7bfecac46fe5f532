package io.propolis.sandbox.fuzz.shrink;

import io.propolis.sandbox.fuzz.judge.Arbiter;
import io.propolis.sandbox.fuzz.judge.Trial;
import io.propolis.sandbox.fuzz.sql.Expr.Literal;
import io.propolis.sandbox.fuzz.sql.Expr.Ref;
import io.propolis.sandbox.fuzz.sql.Query;
import io.propolis.sandbox.fuzz.sql.Table;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes a failing trial small: fewer rules, a shorter query, fewer rows, default settings. */
public final class Shrinker {
  private final Arbiter arbiter;
  private final Predicate<Trial> stillFails;
  private final Set<Trial> tried = new HashSet<>();
  private int attemptsLeft;
  private Trial smallest;

  private Shrinker(Trial failing, Predicate<Trial> stillFails, Arbiter arbiter, int attempts) {
    this.smallest = failing;
    this.stillFails = stillFails;
    this.arbiter = arbiter;
    this.attemptsLeft = attempts;
    tried.add(failing);
  }

  /**
   * Returns the smallest failing trial found.
   *
   * @param attempts how often to call {@code stillFails}, which is only given sound queries
   */
  public static Trial shrink(
      Trial failing, Predicate<Trial> stillFails, Arbiter arbiter, int attempts) {
    Shrinker shrinker = new Shrinker(failing, stillFails, arbiter, attempts);
    Trial before;
    do {
      before = shrinker.smallest;
      shrinker.round();
    } while (!shrinker.smallest.equals(before));
    return shrinker.smallest;
  }

  private void round() {
    reduce(trial -> Reductions.eachLeftOut(trial.rules()).map(trial::withRules));
    reduce(trial -> Reductions.of(trial.query()).stream().map(trial::withQuery));
    reduce(trial -> eachSmaller(trial.off()).map(trial::withOff));
    reduceTables(table -> Stream.of(table.withColumns(columnsRead(smallest.query()))));
    reduceTables(table -> eachSmaller(table.traits()).map(table::withTraits));
    reduceTables(Shrinker::fewerRows);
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
    if (attemptsLeft == 0 || !tried.add(candidate) || !arbiter.consult(candidate).sound()) {
      return false;
    }
    attemptsLeft--;
    return stillFails.test(candidate);
  }

  private static Set<String> columnsRead(Query query) {
    return query.descendants(Ref.class).map(Ref::name).collect(Collectors.toSet());
  }

  /** Leaves out all rows, then each half, then each quarter, and so on. */
  private static Stream<Table> fewerRows(Table table) {
    List<List<Literal>> rows = table.rows();
    List<Table> smaller = new ArrayList<>();
    for (int length = rows.size(); length > 0; length = length == 1 ? 0 : (length + 1) / 2) {
      for (int start = 0; start < rows.size(); start += length) {
        List<List<Literal>> rest = new ArrayList<>(rows);
        rest.subList(start, Math.min(start + length, rows.size())).clear();
        smaller.add(table.withRows(rest));
      }
    }
    return smaller.stream();
  }

  /** Returns the empty set, then the set without each of its members. */
  private static <T extends Enum<T>> Stream<Set<T>> eachSmaller(Set<T> set) {
    return Stream.concat(
            Stream.of(List.<T>of()), Reductions.eachLeftOut(set.stream().sorted().toList()))
        .map(Set::copyOf);
  }
}
