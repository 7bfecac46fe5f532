package io.propolis.sandbox.qtest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.propolis.sandbox.check.Expectations;
import io.propolis.sandbox.rows.Rows;
import io.propolis.sandbox.script.Statement;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Reading {@code .q} files and writing their output, as Hive's driver does. */
class QFormatTest {
  @Test
  void removesOnlyCommentsInColumnZero() {
    assertThat(
            file("-- gone; it's\nselect\n--gone\n';', a\\;b; -- kept\n\nselect 2;\n  -- last")
                .statements())
        .extracting(Statement::line, Statement::sql)
        .containsExactly(tuple(2, "select\n\n';', a;b"), tuple(6, "-- kept\n\nselect 2"));
  }

  @Test
  void readsDirectives() {
    assertThat(file(" --!qt:dataset:a,b \n--! qt:dataset:c").arguments("dataset"))
        .containsExactly("a,b", "c");
    assertThat(file("--! qt:disabled:flaky").reasonToSkip()).contains("flaky");
    assertThat(file("--! qt:sysdb").reasonToSkip())
        .contains("qt:sysdb needs Hive's own test driver");
  }

  @Test
  void refusesWhatWouldOtherwiseCheckNothing() {
    assertThatThrownBy(() -> file("\n--! qt:datset:a"))
        .hasMessage("t.q:2: unknown directive qt:datset");
    assertThatThrownBy(() -> file("--! qt:disabled")).hasMessageContaining("needs an argument");
    assertThatThrownBy(() -> file("select 1;\n-- propolis:fires X"))
        .hasMessageContaining("no statement follows");
    assertThatThrownBy(
            () -> Expectations.of(file("-- propolis:fire X\nselect 1;").statements().get(0)))
        .hasMessageStartingWith("t.q:2: cannot read 'propolis:fire X'");
    assertThatThrownBy(() -> new Masker(file("--! qt:replace:/a//")))
        .hasMessageContaining("/regex/text/");
  }

  @Test
  void masksWholeLinesAndCollapsesThem() {
    assertThat(mask("", "Output: file:/x\nOwner: me\nrow\n\tat org.apache.X\nname pk_12_34_0 end"))
        .containsExactly(Masker.MASK, "row", Masker.MASK, "name " + Masker.MASK + " end");
  }

  @Test
  void aLineWithAnIdentifierIsMaskedNoFurther() {
    assertThat(mask("", "vertex_12_3 in file:/x")).containsExactly("vertex_#ID# in file:/x");
  }

  @Test
  void masksWhatTheFileAsksFor() {
    assertThat(
            mask(
                "--! qt:replace:|(id=)\\d+|$1#|\n-- MASK_STATS", "id=42\nNum rows: 5 Data size: 0"))
        .containsExactly("id=#", "Num rows: ###Masked### Data size: 0");
  }

  @Test
  void sortsAndHashesTheRowsOfQueriesOnly() {
    assertThat(print("-- SORT_QUERY_RESULTS", "select 1")).isEqualTo("a\nb\n");
    assertThat(print("-- SORT_QUERY_RESULTS", "explain select 1")).isEqualTo("b\na\n");
    assertThat(print("-- HASH_QUERY_RESULTS", "select 1")).isEqualTo("BxWcR+4bGa5PucQNSAhWxA==\n");
    assertThat(print("-- SORT_AND_HASH_QUERY_RESULTS", "select 1"))
        .isEqualTo("a\nb\nGH70Q2Ei0cwvQNwrkvDroA==\n");
  }

  private static QFile file(String text) {
    return new QFile("t.q", text);
  }

  private static List<String> mask(String text, String output) {
    return new Masker(file(text)).mask(output);
  }

  private static String print(String text, String sql) {
    return new RowPrinter(file(text)).print(sql, Rows.ofLines(List.of("b", "a")), false);
  }
}
