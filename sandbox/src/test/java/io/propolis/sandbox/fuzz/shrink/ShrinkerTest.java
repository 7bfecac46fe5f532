package io.propolis.sandbox.fuzz.shrink;

import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.sandbox.fuzz.Samples;
import io.propolis.sandbox.fuzz.generate.Dice;
import io.propolis.sandbox.fuzz.generate.Schemas;
import io.propolis.sandbox.fuzz.generate.Shape;
import io.propolis.sandbox.fuzz.judge.Arbiter;
import io.propolis.sandbox.fuzz.judge.Feature;
import io.propolis.sandbox.fuzz.judge.Trial;
import io.propolis.sandbox.fuzz.sql.Source.Join;
import io.propolis.sandbox.fuzz.sql.Table;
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
                && trial.off().contains(Feature.MAP_JOINS)
                && trial.query().descendants(Join.class).findAny().isPresent()
                && arbiter.consult(trial).rows().map(Rows::size).orElse(0) > 0;
    Dice dice = new Dice(1);
    List<Table> tables = new Schemas(dice).next();
    Set<Feature> off = Set.of(Feature.MAP_JOINS, Feature.VECTORIZATION);
    Trial large =
        Stream.generate(() -> Shape.ANYTHING.generate(dice, tables))
            .filter(query -> query.descendants().count() > 100)
            .map(query -> new Trial(query, tables, off, List.of("Innocent", "Guilty", "Repair")))
            .filter(fails)
            .findFirst()
            .orElseThrow();

    Trial small = Shrinker.shrink(large, List.of("Repair"), fails, arbiter, 200);

    assertThat(small).matches(fails);
    assertThat(small.rules()).containsExactly("Guilty", "Repair");
    assertThat(small.off()).containsExactly(Feature.MAP_JOINS);
    assertThat(small.query().descendants().count()).isLessThan(15);
    assertThat(small.tables())
        .allSatisfy(
            table -> {
              assertThat(table.rows()).hasSizeLessThan(2);
              assertThat(table.traits()).isEmpty();
              assertThat(table.columns()).hasSizeLessThan(4);
            });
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
