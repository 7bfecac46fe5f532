package io.propolis.cli.fuzz.generate;

import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.cli.fuzz.form.Fetch;
import io.propolis.cli.fuzz.judge.Arbiter;
import io.propolis.cli.fuzz.judge.Trial;
import io.propolis.cli.fuzz.sql.Dialect;
import io.propolis.cli.fuzz.sql.Expr.Call;
import io.propolis.cli.fuzz.sql.Operator;
import io.propolis.cli.fuzz.sql.Table;
import io.propolis.cli.fuzz.sql.TableScript;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ShapeTest {
  private static final Arbiter ARBITER = new Arbiter();

  @AfterAll
  static void closeArbiter() {
    ARBITER.close();
  }

  @ParameterizedTest
  @EnumSource
  void givesValidQueriesWithOneRightResult(Shape shape) {
    Dice dice = new Dice(shape.ordinal());
    List<Table> tables = new Schemas(dice).next();

    List<String> unsound =
        dice.several(25, 25, () -> shape.generate(dice, tables)).stream()
            // Noise can decide a tie or a group. That is for the arbiter to screen out.
            .filter(
                query ->
                    query
                        .descendants(Call.class)
                        .noneMatch(call -> call.operator().equals(Operator.NOISE)))
            .filter(
                query ->
                    !ARBITER
                        .consult(new Trial(query, Fetch.PLAIN, tables, Set.of(), List.of()))
                        .sound())
            .map(query -> query.statement(Dialect.DUCKDB))
            .toList();

    assertThat(unsound).hasSizeLessThan(3);
  }

  @Test
  void aSeedRepeatsTablesAndQuery() {
    assertThat(script(7)).isEqualTo(script(7)).isNotEqualTo(script(8));
  }

  private static String script(long seed) {
    Dice dice = new Dice(seed);
    List<Table> tables = new Schemas(dice).next();
    return TableScript.create(tables.get(0), Dialect.HIVE)
        + Shape.ANYTHING.generate(dice, tables).statement(Dialect.HIVE);
  }
}
