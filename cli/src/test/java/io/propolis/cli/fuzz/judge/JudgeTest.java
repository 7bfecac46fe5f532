package io.propolis.cli.fuzz.judge;

import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.cli.fuzz.Samples;
import io.propolis.cli.fuzz.form.Export;
import io.propolis.cli.fuzz.form.Insert;
import io.propolis.cli.fuzz.form.Probe;
import io.propolis.cli.fuzz.judge.Verdict.Kind;
import io.propolis.cli.fuzz.sql.Expr;
import io.propolis.cli.fuzz.sql.Expr.Literal;
import io.propolis.cli.fuzz.sql.Expr.Over;
import io.propolis.cli.fuzz.sql.Grouping;
import io.propolis.cli.fuzz.sql.Item;
import io.propolis.cli.fuzz.sql.Operator;
import io.propolis.cli.fuzz.sql.Query;
import io.propolis.cli.fuzz.sql.Select;
import io.propolis.cli.fuzz.sql.Storage;
import io.propolis.cli.fuzz.sql.Type;
import io.propolis.sandbox.hive.Explain;
import io.propolis.sandbox.hive.StatementException;
import io.propolis.sandbox.rows.Column;
import io.propolis.sandbox.rows.Row;
import io.propolis.sandbox.rows.Rows;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

/** Hive is scripted here, so as to be wrong in each way. The right answer is one row: 7. */
class JudgeTest {
  private static final Arbiter ARBITER = new Arbiter();
  private static final String FAILS = "fails";
  private static final Column COLUMN = new Column("c", "int");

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
  void aRuntimeFaultThatOnlyThePluginReachesIsItsFault() {
    Function<Trial, String> hive = trial -> rewrites(trial) && vectorized(trial) ? "1" : "7";

    assertThat(portable(hive)).isEqualTo(Kind.WRONG_ROWS);
    assertThat(unportable(hive)).isEqualTo(Kind.WRONG_ROWS);
  }

  @Test
  void aFailureCountsOnlyIfStockHiveRunsTheQuery() {
    assertThat(portable(trial -> rewrites(trial) ? FAILS : "7")).isEqualTo(Kind.FAILS);
    assertThat(portable(trial -> FAILS)).isEqualTo(Kind.STOCK_FAILS);
  }

  @Test
  void aFaultOfHiveIsPlacedByTheSettingThatCuresIt() {
    assertThat(portable(trial -> vectorized(trial) ? "1" : "7")).isEqualTo(Kind.HIVE_RUNTIME);
    assertThat(portable(trial -> trial.changed().contains(Setting.NO_CBO) ? "7" : "1"))
        .isEqualTo(Kind.HIVE_OPTIMIZER);
    assertThat(portable(trial -> "1")).isEqualTo(Kind.HIVE_OTHER);
  }

  @Test
  void stockHiveLosesItsWordWhenItContradictsItself() {
    assertThat(unportable(trial -> vectorized(trial) && !rewrites(trial) ? "1" : "7"))
        .isEqualTo(Kind.HIVE_RUNTIME);
  }

  @Test
  void rowsOfRowModeThatNothingConfirmsAreToBeRead() {
    assertThat(unportable(trial -> vectorized(trial) && !rewrites(trial) ? "7" : "1"))
        .isEqualTo(Kind.CHANGED_MODE);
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
  void aRepairsRowsNeedAWitness() {
    Function<Trial, String> unconfirmed = trial -> trial.rules().isEmpty() ? "1" : "2";
    Function<Trial, String> asWithoutCbo =
        trial -> trial.rules().isEmpty() && !trial.changed().contains(Setting.NO_CBO) ? "1" : "2";

    assertThat(judge(true, "Repair", unconfirmed)).isEqualTo(Kind.UNDECIDED);
    assertThat(judge(false, "Repair", unconfirmed)).isEqualTo(Kind.UNDECIDED);
    assertThat(judge(false, "Repair", asWithoutCbo)).isEqualTo(Kind.REPAIRED);
  }

  @Test
  void aRepairThatSpoilsRightRowsIsAtFault() {
    for (boolean portable : List.of(true, false)) {
      assertThat(judge(portable, "Repair", trial -> trial.rules().isEmpty() ? "7" : "2"))
          .isEqualTo(Kind.WRONG_ROWS);
      assertThat(judge(portable, "Repair", trial -> trial.rules().isEmpty() ? "7" : FAILS))
          .isEqualTo(Kind.FAILS);
    }
  }

  @Test
  void anErrorMayNotBecomeWrongRows() {
    Function<Trial, String> hive = trial -> trial.rules().isEmpty() ? FAILS : "2";

    assertThat(judge(true, "Repair", hive)).isEqualTo(Kind.WRONG_ROWS);
    assertThat(judge(false, "Repair", hive)).isEqualTo(Kind.UNDECIDED);
  }

  @Test
  void aColumnKeepsItsNameAndTypeEvenWhereDuckDbConfirmsTheRows() {
    Trial keys = Samples.selectKeys(Samples.table(true, 7));
    for (Column other : List.of(new Column("_c0", "int"), new Column("c", "bigint"))) {
      Judge judge =
          judgeOf(
              "Repair",
              trial -> new Outcome(rows(rewrites(trial) ? other : COLUMN, "7"), Map.of()));

      assertThat(judge.isConfirmed(keys)).isFalse();
      assertThat(judge.judge(keys, judge.rulesActing(keys)).kind()).isEqualTo(Kind.WRONG_COLUMNS);
    }
  }

  @Test
  void aWriteLeavesWhatStockHiveLeaves() {
    assertThat(writeWithOnly(true, Probe.Aspect.FOLDERS)).isEqualTo(Kind.WRONG_LAYOUT);
    assertThat(writeWithOnly(false, Probe.Aspect.FOLDERS)).isEqualTo(Kind.WRONG_LAYOUT);
    assertThat(writeWithOnly(true, Probe.Aspect.SECOND_TARGET)).isEqualTo(Kind.WRONG_ROWS);
    assertThat(writeWithOnly(true, Probe.Aspect.REPEATED_KEYS)).isEqualTo(Kind.WRONG_ROWS);
    assertThat(writeWithOnly(false, Probe.Aspect.REPEATED_KEYS)).isEqualTo(Kind.SAME_ROWS);
  }

  @Test
  void onlyTheFolderOfAUnionBranchMayBeMissing() {
    List<String> branches = List.of("t/HIVE_UNION_SUBDIR_1", "t/HIVE_UNION_SUBDIR_2");
    List<String> deltas = List.of("t/delta_0001", "t/delta_0002");
    List<String> partitions = List.of("t/p=1", "t/p=2");

    assertThat(writeLeaving(branches, branches.subList(1, 2))).isEqualTo(Kind.SAME_ROWS);
    assertThat(writeLeaving(deltas, deltas.subList(1, 2))).isEqualTo(Kind.SAME_ROWS);
    assertThat(writeLeaving(deltas, List.of("t/delta_0003"))).isEqualTo(Kind.SAME_ROWS);
    assertThat(writeLeaving(deltas.subList(1, 2), deltas)).isEqualTo(Kind.WRONG_LAYOUT);
    assertThat(writeLeaving(branches.subList(1, 2), branches.subList(0, 1)))
        .isEqualTo(Kind.WRONG_LAYOUT);
    assertThat(writeLeaving(branches.subList(1, 2), branches)).isEqualTo(Kind.WRONG_LAYOUT);
    assertThat(writeLeaving(branches, List.of())).isEqualTo(Kind.WRONG_LAYOUT);
    assertThat(writeLeaving(partitions, partitions.subList(1, 2))).isEqualTo(Kind.WRONG_LAYOUT);
  }

  @Test
  void aRepairedWriteMayFailOnlyOnAConstraintThatItsRightRowsBreak() {
    String violation = "Either CHECK or NOT NULL constraint violated!";

    assertThat(checkedWrite(99, "Repair", violation)).isEqualTo(Kind.REPAIRED);
    assertThat(checkedWrite(99, "Repair", "NullPointerException")).isEqualTo(Kind.FAILS);
    assertThat(checkedWrite(99, "Rewrite", violation)).isEqualTo(Kind.FAILS);
    assertThat(checkedWrite(7, "Repair", violation)).isEqualTo(Kind.FAILS);
  }

  @Test
  void theNameOfTheNullPartitionIsDuckDbsNullButNotStockHives() {
    Query query = Samples.selectKeys(Samples.table(true, 7)).query();
    Result named = resultOf(query, "__HIVE_DEFAULT_PARTITION__");
    Result unnamed = resultOf(query, null);

    assertThat(named.gives(Canonical.rows(query, unnamed.rows().rows()))).isTrue();
    assertThat(named.sameAs(unnamed)).isFalse();
  }

  @Test
  void duckDbCountsNoDistinctKeyInASubtotalAsHiveDoes() {
    Trial keys = Samples.selectKeys(Samples.table(true, 7, 8));
    Select select = (Select) keys.query();
    Expr key = select.items().get(0).value();
    Query subtotals =
        select
            .withItems(
                List.of(
                    new Item(key, "c"),
                    new Item(Operator.of("count(DISTINCT $0)").call(Type.BIGINT, key), "d"),
                    new Item(Operator.of("count($0)").call(Type.BIGINT, key), "n")))
            .withGrouping(new Grouping(Grouping.Form.ROLLUP, List.of(key), List.of()));

    assertThat(ARBITER.consult(keys.withQuery(subtotals)).rows().orElseThrow().lines())
        .containsExactlyInAnyOrder("7\t1\t1", "8\t1\t1", "NULL\t0\t2");
  }

  @Test
  void aResultThatDependsOnNoiseIsNotSound() {
    Trial keys = Samples.selectKeys(Samples.table(true, 1));
    Select select = (Select) keys.query();
    Expr noise = Operator.NOISE.call(Type.DOUBLE);
    Operator less = Operator.of("$0 < $1");

    assertThat(
            ARBITER
                .consult(keys.withQuery(select.withWhere(less.test(noise, Literal.of(1)))))
                .sound())
        .isTrue();
    assertThat(
            ARBITER
                .consult(keys.withQuery(select.withItems(List.of(new Item(noise, "n")))))
                .sound())
        .isFalse();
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
    return !trial.changed().contains(Setting.NO_VECTORIZATION);
  }

  private static Kind portable(Function<Trial, String> answer) {
    return judge(true, "Rewrite", answer);
  }

  private static Kind unportable(Function<Trial, String> answer) {
    return judge(false, "Rewrite", answer);
  }

  private static Kind judge(boolean portable, String acting, Function<Trial, String> answer) {
    Judge judge =
        judgeOf(acting, trial -> new Outcome(rows(COLUMN, answer.apply(trial)), Map.of()));
    Trial trial = Samples.selectKeys(Samples.table(portable, 7));
    return judge.judge(trial, judge.rulesActing(trial)).kind();
  }

  /** Judges a write of the right rows, where a probe shows something with the plugin on, or off. */
  private static Kind writeWithOnly(boolean plugin, Probe.Aspect aspect) {
    Judge judge =
        judgeOf(
            "Rewrite",
            trial ->
                new Outcome(
                    rows(COLUMN, "7"),
                    rewrites(trial) == plugin ? Map.of(aspect, List.of("shown")) : Map.of()));
    Trial write = Samples.selectKeys(Samples.table(true, 7)).withForm(new Export());
    return judge.judge(write, judge.rulesActing(write)).kind();
  }

  private static Kind writeLeaving(List<String> stock, List<String> plugin) {
    Judge judge =
        judgeOf(
            "Rewrite",
            trial ->
                new Outcome(
                    rows(COLUMN, "7"),
                    Map.of(Probe.Aspect.FOLDERS, rewrites(trial) ? plugin : stock)));
    Trial write = Samples.selectKeys(Samples.table(true, 7)).withForm(new Export());
    return judge.judge(write, judge.rulesActing(write)).kind();
  }

  /** Judges a write of one key under a CHECK constraint, which fails only with the plugin. */
  private static Kind checkedWrite(int key, String acting, String error) {
    Judge judge =
        judgeOf(
            acting,
            trial -> {
              if (rewrites(trial)) {
                throw new StatementException(error, new IllegalStateException());
              }
              return new Outcome(rows(COLUMN, "1"), Map.of());
            });
    Trial write =
        Samples.selectKeys(Samples.table(true, key))
            .withForm(new Insert(Storage.ACID, Set.of(Insert.Option.CHECK)));
    return judge.judge(write, judge.rulesActing(write)).kind();
  }

  private static Result resultOf(Query query, String value) {
    Rows rows = new Rows(List.of(COLUMN), List.of(new Row(Collections.singletonList(value))));
    return new Result(query, Optional.of(new Outcome(rows, Map.of())), "");
  }

  private static Rows rows(Column column, String value) {
    if (value.equals(FAILS)) {
      throw new StatementException("FAILED", new IllegalStateException());
    }
    return new Rows(List.of(column), List.of(new Row(List.of(value))));
  }

  private static Judge judgeOf(String acting, Function<Trial, Outcome> outcome) {
    Engine hive =
        new Engine() {
          @Override
          public Explain explain(Trial trial) {
            return new Explain("plan\nPROPOLIS:\n  fired: " + acting);
          }

          @Override
          public List<Column> columns(Trial trial) {
            return run(trial).rows().columns();
          }

          @Override
          public Outcome run(Trial trial) {
            return outcome.apply(trial);
          }
        };
    return new Judge(hive, ARBITER, List.of("Repair"));
  }
}
