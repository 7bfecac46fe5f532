package io.propolis.sandbox.rows;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RowComparisonTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          string          | a,b,a             | b,a,a               | true
          string          | a,b,a             | a,b,b               | false
          string          | 0.3               | 0.30000000000000004 | false
          decimal(38,20)  | 0.3               | 0.30000000000000004 | false
          double          | 0.3               | 0.30000000000000004 | true
          double          | 0.3               | 0.3000001           | false
          float           | 0.3               | 0.3000001           | true
          double          | 1.0E20,0.0        | 1.0E-17,1.00000000000001E20 | true
          double          | NaN               | NaN                 | true
          double          | NaN               | 1.0                 | false
          array<double>   | [0.3]             | [0.30000000000000004] | true
          """)
  void allowsRoundingInFloatingPointColumnsOnly(
      String type, String expected, String actual, boolean same) {
    List<Column> columns = List.of(new Column("c", type));

    assertThat(RowComparison.asMultisets(rows(columns, expected), rows(columns, actual)).isEmpty())
        .isEqualTo(same);
  }

  @Test
  void nullIsNotTheWordNull() {
    Rows absent = new Rows(List.of(), List.of(new Row(Collections.singletonList(null))));

    assertThat(RowComparison.asMultisets(absent, Rows.ofLines(List.of("NULL"))))
        .hasToString("1 missing, 1 unexpected\n- NULL\n+ NULL");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SELECT k, v FROM t                          | 1 a,2 b     | 2 b,1 a     | true
          SELECT k, v FROM t ORDER BY k               | 1 a,2 b     | 2 b,1 a     | false
          SELECT k, v FROM t ORDER BY k               | 1 a,1 b     | 1 b,1 a     | true
          SELECT k, v FROM t ORDER BY k, v            | 1 a,1 b     | 1 b,1 a     | false
          SELECT k, v FROM t ORDER BY k               | 1 a,2 b     | 1 a,2 c     | false
          SELECT k, v FROM t ORDER BY k LIMIT 2       | 1 a,2 b     | 1 a,2 c     | true
          SELECT k, v FROM t ORDER BY k LIMIT 3       | 1 a,2 b     | 1 a,2 c     | false
          SELECT k, v FROM t ORDER BY 1 DESC LIMIT 2  | 2 a,1 b     | 2 c,1 b     | false
          SELECT k, v FROM t ORDER BY k LIMIT 2       | 1 a,2 b     | 1 a,3 b     | false
          SELECT k, v FROM t ORDER BY k LIMIT 1, 3    | 1 a,2 b,3 c | 1 x,2 b,3 y | true
          SELECT x + 1 k, v FROM t ORDER BY x + 1     | 1 a,2 b     | 2 b,1 a     | false
          SELECT k, v FROM t ORDER BY hidden          | 1 a,2 b     | 2 b,1 a     | true
          SELECT k, v FROM t LIMIT 2                  | 1 a,2 b     | 3 c,4 d     | true
          SELECT k, v FROM t LIMIT 2                  | 1 a,2 b     | 1 a         | false
          SELECT k, v FROM t UNION ALL SELECT k, v FROM u ORDER BY k | 1 a,2 b | 2 b,1 a | false
          WITH c AS (SELECT 1) SELECT k, v FROM c ORDER BY k         | 1 a,2 b | 2 b,1 a | false
          SELECT * FROM (SELECT k, v FROM t ORDER BY k LIMIT 2) x    | 1 a,2 b | 1 a,2 c | false
          """)
  void comparesWhatTheQueryFixes(String query, String expected, String actual, boolean same) {
    List<Column> columns = List.of(new Column("k", "int"), new Column("v", "string"));

    assertThat(
            RowComparison.asQueryAllows(query, rows(columns, expected), rows(columns, actual))
                .isEmpty())
        .isEqualTo(same);
  }

  private static Rows rows(List<Column> columns, String text) {
    return new Rows(
        columns,
        Arrays.stream(text.split(",")).map(row -> new Row(List.of(row.split(" ")))).toList());
  }
}
