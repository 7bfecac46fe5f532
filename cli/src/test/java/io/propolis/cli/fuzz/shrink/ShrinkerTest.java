package io.propolis.cli.fuzz.shrink;

import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.cli.fuzz.Samples;
import io.propolis.cli.fuzz.form.Fetch;
import io.propolis.cli.fuzz.form.Insert;
import io.propolis.cli.fuzz.generate.Dice;
import io.propolis.cli.fuzz.generate.Schemas;
import io.propolis.cli.fuzz.generate.Shape;
import io.propolis.cli.fuzz.judge.Arbiter;
import io.propolis.cli.fuzz.judge.Setting;
import io.propolis.cli.fuzz.judge.Trial;
import io.propolis.cli.fuzz.sql.Source.Join;
import io.propolis.cli.fuzz.sql.Storage;
import io.propolis.cli.fuzz.sql.Table;
import io.propolis.sandbox.rows.Rows;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ShrinkerTest {
  private final Arbiter arbiter = new Arbiter();

  @AfterEach
  void closeArbiter() {
    arbiter.close();
  }

  @Test
  void keepsOnlyWhatTheFaultNeeds() {
    Predicate<Trial> fails =
        trial ->
            trial.rules().contains("Guilty")
                && trial.changed().contains(Setting.NO_MAP_JOINS)
                && trial.query().descendants(Join.class).findAny().isPresent()
                && arbiter.consult(trial).rows().map(Rows::size).orElse(0) > 0;
    Dice dice = new Dice(1);
    List<Table> tables = new Schemas(dice).next();
    Set<Setting> changed = Set.of(Setting.NO_MAP_JOINS, Setting.NO_VECTORIZATION);
    Trial large =
        Stream.generate(() -> Shape.ANYTHING.generate(dice, tables))
            .filter(query -> query.descendants().count() > 100)
            .map(
                query ->
                    new Trial(
                        query,
                        Fetch.PLAIN,
                        tables,
                        changed,
                        List.of("Innocent", "Guilty", "Repair")))
            .filter(fails)
            .findFirst()
            .orElseThrow();

    Trial small = Shrinker.shrink(large, List.of("Repair"), fails, arbiter, 200);

    assertThat(small).matches(fails);
    assertThat(small.rules()).containsExactly("Guilty", "Repair");
    assertThat(small.changed()).containsExactly(Setting.NO_MAP_JOINS);
    assertThat(small.query().descendants().count()).isLessThan(15);
    assertThat(small.tables())
        .allSatisfy(
            table -> {
              assertThat(table.rows()).hasSizeLessThan(2);
              assertThat(table.traits()).isEmpty();
              assertThat(table.storage()).isEqualTo(Storage.TEXT);
              assertThat(table.columns()).hasSizeLessThan(4);
            });
  }

  @Test
  void keepsOnlyThePartsOfAWriteThatTheFaultNeeds() {
    Insert large =
        new Insert(
            Storage.ACID,
            Set.of(Insert.Option.BUCKETS, Insert.Option.SURROGATE_KEY, Insert.Option.CHECK));
    Trial trial = Samples.selectKeys(Samples.table(true, 1)).withForm(large);
    Predicate<Trial> fails =
        smaller ->
            smaller.form() instanceof Insert insert
                && insert.options().contains(Insert.Option.SURROGATE_KEY);

    assertThat(Shrinker.shrink(trial, List.of(), fails, arbiter, 50).form())
        .isEqualTo(new Insert(Storage.ACID, Set.of(Insert.Option.SURROGATE_KEY)));
  }

  @Test
  void stopsAfterItsAttempts() {
    Trial trial = Samples.selectKeys(Samples.table(true, 1, 2, 3, 4, 5, 6));
    AtomicInteger attempts = new AtomicInteger();

    Trial result =
        Shrinker.shrink(trial, List.of(), smaller -> attempts.incrementAndGet() < 0, arbiter, 3);

    assertThat(attempts).hasValue(3);
    assertThat(result).isEqualTo(trial);
  }
}
