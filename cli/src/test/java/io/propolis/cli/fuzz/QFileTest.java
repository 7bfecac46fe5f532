package io.propolis.cli.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.cli.fuzz.form.Insert;
import io.propolis.cli.fuzz.judge.Setting;
import io.propolis.cli.fuzz.judge.Trial;
import io.propolis.cli.fuzz.sql.Storage;
import io.propolis.sandbox.script.Script;
import java.util.Set;
import org.junit.jupiter.api.Test;

class QFileTest {
  @Test
  void holdsTheTablesThenTheQueryOffAndOn() {
    Trial trial =
        Samples.selectKeys(Samples.table(true, 7)).withChanged(Set.of(Setting.NO_MAP_JOINS));

    String text = QFile.text(trial, "Hive's error;\nDROP TABLE x;");

    assertThat(Script.parse("found.q", text).statements())
        .extracting(statement -> statement.sql().strip().replaceAll("\\s+", " "))
        .containsExactly(
            "set propolis.mode=off",
            "set hive.exec.reducers.max=4",
            "set tez.am.task.max.failed.attempts=1",
            "set hive.stats.column.autogather=false",
            "CREATE DATABASE IF NOT EXISTS propolis_fuzz",
            "USE propolis_fuzz",
            "DROP TABLE IF EXISTS t",
            "CREATE TABLE t (id INT, k INT) STORED AS TEXTFILE",
            "INSERT INTO t VALUES (0, 7)",
            "set hive.auto.convert.join=false",
            "SELECT a.k AS c FROM t a",
            "set propolis.force=true",
            "set propolis.mode=on",
            "set propolis.rules.disabled=all",
            "set propolis.rules.enabled=Rewrite,Repair",
            "set propolis.strict=true",
            "EXPLAIN CBO SELECT a.k AS c FROM t a",
            "SELECT a.k AS c FROM t a");
  }

  @Test
  void aWriteIsMadeTwiceOnAFreshTargetAndReadBackOnStockHive() {
    Trial trial =
        Samples.selectKeys(Samples.table(true, 7)).withForm(new Insert(Storage.ACID, Set.of()));

    assertThat(QFile.text(trial, ""))
        .containsSubsequence(
            "DbTxnManager",
            "CREATE TABLE written",
            "INSERT INTO written",
            "SELECT c FROM written",
            "dfs -ls",
            "DROP TABLE IF EXISTS written",
            "CREATE TABLE written",
            "propolis.mode=on",
            "INSERT INTO written",
            "propolis.mode=off",
            "SELECT c FROM written",
            "dfs -ls");
  }
}
