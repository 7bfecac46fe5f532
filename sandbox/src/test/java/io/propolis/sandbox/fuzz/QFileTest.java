package io.propolis.sandbox.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.sandbox.fuzz.judge.Feature;
import io.propolis.sandbox.fuzz.judge.Trial;
import io.propolis.sandbox.script.Script;
import java.util.Set;
import org.junit.jupiter.api.Test;

class QFileTest {
  @Test
  void holdsTheTablesThenTheQueryOffAndOn() {
    Trial trial = Samples.selectKeys(Samples.table(true, 7)).withOff(Set.of(Feature.MAP_JOINS));

    String text = QFile.text(trial, "Hive's error;\nDROP TABLE x;");

    assertThat(Script.parse("found.q", text).statements())
        .extracting(statement -> statement.sql().strip().replaceAll("\\s+", " "))
        .containsExactly(
            "set propolis.mode=off",
            "set hive.exec.reducers.max=4",
            "CREATE DATABASE IF NOT EXISTS propolis_fuzz",
            "USE propolis_fuzz",
            "DROP TABLE IF EXISTS t",
            "CREATE TABLE t (id INT, k INT) STORED AS TEXTFILE",
            "set hive.stats.column.autogather=false",
            "INSERT INTO t VALUES (0, 7)",
            "set hive.auto.convert.join=false",
            "SELECT a.k AS c FROM t a",
            "set propolis.mode=on",
            "set propolis.force=true",
            "set propolis.strict=true",
            "set propolis.rules.disabled=all",
            "set propolis.rules.enabled=Rewrite,Repair",
            "EXPLAIN CBO SELECT a.k AS c FROM t a",
            "SELECT a.k AS c FROM t a");
  }
}
