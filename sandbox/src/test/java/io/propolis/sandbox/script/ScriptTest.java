package io.propolis.sandbox.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScriptTest {
  @Test
  void splitsOnlyOutsideQuotesAndComments() {
    assertThat(sql("SELECT ';', \"\\\";\", `a;b` -- it's;\n/* ; ' */ FROM t;;\nSELECT '--' "))
        .containsExactly("SELECT ';', \"\\\";\", `a;b` \n  FROM t", "SELECT '--'");
  }

  @Test
  void takesBeelinesCommentsAndCommands() {
    assertThat(
            sql("# it's;\n!set force true\nSELECT 1\n  # it's\n!= 2, '\n#';\n!sh echo 'a;\nUSE d"))
        .containsExactly("!set force true", "SELECT 1\n  \n!= 2, '\n#'", "!sh echo 'a", "USE d");
    assertThat(sql("!delimiter $$\nSET a=b$$ SELECT ';$$'$$\n!delimiter ;\nUSE d; USE e"))
        .containsExactly("SET a=b", "SELECT ';$$'", "USE d", "USE e");
  }

  @Test
  void keepsHints() {
    assertThat(sql("SELECT /*+ MAPJOIN(b) */ 1;")).containsExactly("SELECT /*+ MAPJOIN(b) */ 1");
  }

  @Test
  void takesTheValueOfASetAsItIsTyped() {
    assertThat(sql("SET path=/data/*/x; -- why\nSET owner=o'brien;\nSET a=b\\;c;\nSET s=';';"))
        .containsExactly("SET path=/data/*/x", "SET owner=o'brien", "SET a=b;c", "SET s=';'");
  }

  @Test
  void knowsEachStatementsLineAndComments() {
    assertThat(
            Script.parse("s", "-- one\n\nSELECT\n1; -- beside\n-- two\nSELECT 2;\n-- end")
                .statements())
        .extracting(Statement::location, Statement::comments)
        .containsExactly(tuple("s:3", List.of("one")), tuple("s:6", List.of("two")));
  }

  @Test
  void namesTheLineOfAQuoteThatIsNeverClosed() {
    assertThatThrownBy(() -> sql("SELECT 1;\nSELECT 'a;\nSELECT 2;"))
        .hasMessage("s:2: ' is never closed");
  }

  @Test
  void readsALongString() {
    assertThat(sql("SELECT '" + "ab\\'".repeat(200_000) + "';")).hasSize(1);
  }

  @Test
  void refusesAFileThatIsNotUtf8(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("s.sql"), "SELECT 1;", StandardCharsets.UTF_16);

    assertThatThrownBy(() -> Script.read(file)).hasMessageEndingWith("save it as UTF-8");
  }

  @Test
  void tellsQueriesFromWrites() {
    assertThat(
            List.of(
                "(select 1)",
                "WITH c AS (SELECT 'insert into') SELECT * FROM c",
                "FROM t SELECT a"))
        .allMatch(Sql::isQuery);
    assertThat(
            List.of(
                "FROM t INSERT INTO u SELECT a",
                "with c as (select 1) insert overwrite table t select * from c",
                "EXPLAIN SELECT 1"))
        .noneMatch(Sql::isQuery);
  }

  @Test
  void findsWhatAnExplainExplains() {
    assertThat(Sql.explained("-- note\nExplain vectorization only\nselect 1")).contains("select 1");
    assertThat(Sql.explained("select explain")).isEmpty();
  }

  @Test
  void anInnerLimitLeavesRowsOpenAndTheOutermostDoesNot() {
    assertThat(Sql.leavesRowsOpen("SELECT * FROM (SELECT * FROM t LIMIT 1) x")).contains("LIMIT");
    assertThat(Sql.leavesRowsOpen("SELECT 'rand()', lead FROM t LIMIT 1")).isEmpty();
  }

  private static List<String> sql(String text) {
    return Script.parse("s", text).statements().stream().map(Statement::sql).toList();
  }
}
