package io.propolis.sandbox.fuzz.judge;

import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.sandbox.fuzz.Samples;
import io.propolis.sandbox.fuzz.judge.Verdict.Kind;
import io.propolis.sandbox.fuzz.sql.Expr;
import io.propolis.sandbox.fuzz.sql.Expr.Over;
import io.propolis.sandbox.fuzz.sql.Item;
import io.propolis.sandbox.fuzz.sql.Operator;
import io.propolis.sandbox.fuzz.sql.Query;
import io.propolis.sandbox.fuzz.sql.Select;
import io.propolis.sandbox.fuzz.sql.Type;
import io.propolis.sandbox.hive.Explain;
import io.propolis.sandbox.hive.StatementException;
import io.propolis.sandbox.rows.Column;
import io.propolis.sandbox.rows.Row;
import io.propolis.sandbox.rows.Rows;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

/** Hive is scripted here, so as to be wrong in each way. The right answer is one row: 7. */
class JudgeTest {
  private static final Arbiter ARBITER = new Arbiter();
  private static final String FAILS = "fails";

  @AfterAll
  static void closeArbiter() {
    ARBITER.close();
  }

  @Test
  void equalRowsPass() {
    assertThat(portable(trial -> "7")).isEqualTo(Kind.SAME_ROWS);
    assertThat(unportable(trial -> "1")).isEqualTo(Kind.SAME_ROWS);
  }

  @Test
  void rowsThatOnlyThePluginGetsWrongAreItsFault() {
    assertThat(portable(trial -> rewrites(trial) ? "1" : "7")).isEqualTo(Kind.WRONG_ROWS);
    assertThat(unportable(trial -> rewrites(trial) ? "1" : "7")).isEqualTo(Kind.WRONG_ROWS);
  }

  @Test
  void aChangedScaleIsAWrongRow() {
    assertThat(portable(trial -> rewrites(trial) ? "7.00" : "7.0")).isEqualTo(Kind.WRONG_ROWS);
  }

  @Test
  void aRuntimeFaultThatOnlyThePluginReachesIsItsFaultExceptOverExtremeValues() {
    Function<Trial, String> hive = trial -> rewrites(trial) && vectorized(trial) ? "1" : "7";

    assertThat(portable(hive)).isEqualTo(Kind.WRONG_ROWS);
    assertThat(unportable(hive)).isEqualTo(Kind.EXTREME_VALUES);
  }

  @Test
  void aFailureCountsOnlyIfStockHiveRunsTheQuery() {
    assertThat(portable(trial -> rewrites(trial) ? FAILS : "7")).isEqualTo(Kind.FAILS);
    assertThat(portable(trial -> FAILS)).isEqualTo(Kind.STOCK_FAILS);
  }

  @Test
  void aFaultOfHiveIsPlacedByTheSettingThatCuresIt() {
    assertThat(portable(trial -> vectorized(trial) ? "1" : "7")).isEqualTo(Kind.HIVE_RUNTIME);
    assertThat(portable(trial -> trial.off().contains(Feature.CBO) ? "7" : "1"))
        .isEqualTo(Kind.HIVE_OPTIMIZER);
    assertThat(portable(trial -> "1")).isEqualTo(Kind.HIVE_OTHER);
  }

  @Test
  void stockHiveLosesItsWordWhenItContradictsItself() {
    assertThat(unportable(trial -> vectorized(trial) && !rewrites(trial) ? "1" : "7"))
        .isEqualTo(Kind.HIVE_RUNTIME);
  }

  @Test
  void twoDifferentWrongAnswersAreUndecided() {
    assertThat(portable(trial -> rewrites(trial) ? "1" : "2")).isEqualTo(Kind.UNDECIDED);
  }

  @Test
  void aRepairMayChangeTheRowsButDoesNotExcuseARewrite() {
    for (boolean portable : List.of(true, false)) {
      assertThat(judge(portable, "Repair", trial -> trial.rules().isEmpty() ? "1" : "7"))
          .isEqualTo(Kind.REPAIRED);
      assertThat(
              judge(
                  portable,
                  "Repair",
                  trial -> trial.rules().isEmpty() ? "1" : rewrites(trial) ? "2" : "7"))
          .isEqualTo(Kind.WRONG_ROWS);
    }
  }

  @Test
  void aRewriteMayGiveTheRowsOfARepairThatItForestalls() {
    assertThat(unportable(trial -> trial.rules().isEmpty() ? "1" : "7")).isEqualTo(Kind.REPAIRED);
  }

  @Test
  void aRepairMayMakeAQueryCompile() {
    assertThat(judge(true, "Repair", trial -> trial.rules().isEmpty() ? FAILS : "7"))
        .isEqualTo(Kind.REPAIRED);
  }

  @Test
  void aResultThatDependsOnRowOrderIsNotSound() {
    Trial keys = Samples.selectKeys(Samples.table(true, 1, 2));
    Select select = (Select) keys.query();
    Expr position = new Over(Operator.of("row_number()").call(Type.INT), List.of(), List.of(), "");
    Query numbered = select.withItems(List.of(select.items().get(0), new Item(position, "n")));

    assertThat(ARBITER.consult(keys).sound()).isTrue();
    assertThat(ARBITER.consult(keys.withQuery(numbered)).sound()).isFalse();
  }

  private static boolean rewrites(Trial trial) {
    return trial.rules().contains("Rewrite");
  }

  private static boolean vectorized(Trial trial) {
    return !trial.off().contains(Feature.VECTORIZATION);
  }

  private static Kind portable(Function<Trial, String> answer) {
    return judge(true, "Rewrite", answer);
  }

  private static Kind unportable(Function<Trial, String> answer) {
    return judge(false, "Rewrite", answer);
  }

  private static Kind judge(boolean portable, String acting, Function<Trial, String> answer) {
    Engine hive =
        new Engine() {
          @Override
          public Explain explain(Trial trial) {
            return new Explain("plan\nPROPOLIS:\n  fired: " + acting);
          }

          @Override
          public Rows run(Trial trial) {
            String value = answer.apply(trial);
            if (value.equals(FAILS)) {
              throw new StatementException("FAILED", new IllegalStateException());
            }
            return new Rows(List.of(new Column("c", "int")), List.of(new Row(List.of(value))));
          }
        };
    Judge judge = new Judge(hive, ARBITER, List.of("Repair"));
    Trial trial = Samples.selectKeys(Samples.table(portable, 7));
    return judge.judge(trial, judge.rulesActing(trial)).kind();
  }
}
