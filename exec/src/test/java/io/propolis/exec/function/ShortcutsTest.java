package io.propolis.exec.function;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TimeZone;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.hadoop.io.Text;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each shortcut gives what Hive's own function gives, and takes a fair share of the rows. */
class ShortcutsTest {
  private static final TimeZone JVM_ZONE = TimeZone.getDefault();
  private static Calls calls;

  /** A zone with daylight saving time shows what UTC hides. */
  @BeforeAll
  static void start() {
    TimeZone.setDefault(TimeZone.getTimeZone("America/Los_Angeles"));
    calls = new Calls(Map.of());
  }

  @AfterAll
  static void stop() {
    TimeZone.setDefault(JVM_ZONE);
    SessionState.detachSession();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "regexp_extract(s, '([0-9]+)')",
        "regexp_extract(s, '(a)|(b+)', 2)",
        "regexp_extract(v, '^.', 0)",
        "regexp_replace(s, '(a)|,', '<$1>')",
        "regexp_replace(s, '', '-')",
        "regexp_replace(s, '12,', '$3')",
        "split(s, ',')",
        "split(s, '\\\\|')",
        "split(v, ' ')",
        "split(s, '|')",
        "split(s, '.')",
        "split(s, '')",
        "split(s, '[,:]+')",
        "split(s, '\\\\d')",
        "split(s, ',')[1]",
        "str_to_map(s)",
        "str_to_map(s, '\\\\|', 'a')",
        "str_to_map(s, ' ', ',')['a']",
        "size(a)",
        "size(split(s, ','))",
        "array_contains(a, '')",
        "array_contains(split(s, ','), s2)",
        "concat(s, '-', v)",
        "concat(s, n, secs)",
        "concat_ws('é', s, v, s2)",
        "concat_ws('', s)",
        "concat_ws(',', a, s, a)",
        "concat_ws('|', split(s, ','))",
        "substr(s, n)",
        "substr(s, n, i)",
        "substr(v, 2, n)",
        "substr(s, secs, 3L)",
        "replace(s, 'a', 'é')",
        "replace(s, '', '.')",
        "instr(s, s2)",
        "instr(s, ',')",
        "md5(s)",
        "lpad(s, i, 'é-')",
        "rpad(v, 5, 'xy')",
        "lpad(n, 4, '0')",
        "to_date(t)",
        "cast(t AS date)",
        "cast(t AS timestamp)",
        "cast(d AS string)",
        "cast(ts AS string)",
        "year(t)",
        "month(t)",
        "day(t)",
        "hour(t)",
        "minute(t)",
        "second(t)",
        "weekofyear(t)",
        "datediff(t, t2)",
        "datediff(t, '2026-01-07')",
        "datediff('2026-01-07', t)",
        "datediff(t, '2026-01-07 10:00:00')",
        "datediff(t, d)",
        "datediff(d, t)",
        "datediff(ts, t)",
        "datediff(t, DATE '2026-01-07')",
        "datediff(TIMESTAMP '2026-01-07 23:00:00', t)",
        "date_add(t, 3)",
        "date_add(t, n)",
        "date_sub(t, i)",
        "add_months(t, n)",
        "add_months(d, -1)",
        "add_months(ts, 12)",
        "last_day(t)",
        "last_day(d)",
        "last_day(ts)",
        "from_utc_timestamp(ts, 'Australia/Lord_Howe')",
        "from_utc_timestamp(t, 'GMT+8')",
        "from_utc_timestamp(millis, 'Asia/Shanghai')",
        "to_utc_timestamp(ts, 'America/Sao_Paulo')",
        "to_utc_timestamp(d, 'America/Los_Angeles')",
        "to_utc_timestamp(t, 'UTC')",
        "if(i > 2, concat_ws('-', s, v), regexp_extract(s, '(a+)'))",
        "CASE WHEN i < 0 THEN lpad(s, 3, '0') WHEN i < 5 THEN md5(s) ELSE replace(s, 'a', '') END",
        "coalesce(get_json_object(doc, '$.a'), concat(s, ':', last_day(t)))"
      })
  void agreesWithHive(String sql) throws Exception {
    assertThat(calls.check(sql)).isGreaterThan(0.3);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "lpad(s, i, '😀-')",
        "regexp_extract(s, s2)",
        "regexp_extract(c, '(a)')",
        "concat(v, v, v)",
        "concat(s, s2)",
        "concat_ws(',', s, NULL)",
        "substr(s, 2, 3)",
        "get_json_object(doc, '$')",
        "get_json_object(doc, '$.a[12345678901]')",
        "from_utc_timestamp(ts, 'UTC+8')",
        "unix_timestamp(t, 'dd MMM yyyy')",
        "year(d)"
      })
  void leavesToHive(String sql) throws Exception {
    ExprNodeGenericFuncDesc call = (ExprNodeGenericFuncDesc) Calls.compile(sql);
    assertThat(new Shortcuts(new HiveConf()).covers(call)).isFalse();
  }

  @ParameterizedTest
  @CsvSource({
    "LOCAL, DATETIME, SMART",
    "UTC, DATETIME, STRICT",
    "Australia/Lord_Howe, DATETIME, LENIENT",
    "America/Sao_Paulo, SIMPLE, SMART",
    "GMT+05:30, SIMPLE, SMART",
    "UTC+8, SIMPLE, SMART"
  })
  void followsTheSettingsOfTimes(String zone, String formatter, String style) throws Exception {
    Calls zoned =
        new Calls(
            Map.of(
                "hive.local.time.zone", zone,
                "hive.datetime.formatter", formatter,
                "hive.datetime.formatter.resolver.style", style));
    try {
      assertThat(
              zoned.check(
                  "date_format(t, 'yyyy-MM-dd HH:mm:ss.SSS')",
                  "date_format(ts, 'yyyy年MM月01 HH:00')",
                  "date_format(d, 'yyyyMMdd')",
                  "date_format(ts, \"yyyy-MM-dd'T'HH\")",
                  "date_format(t, 'YYYY-ww EEE u Z')",
                  "date_format(t, 'bad{')",
                  "from_unixtime(secs)",
                  "from_unixtime(n, 'dd/MM/yyyy HH')",
                  "unix_timestamp(t)",
                  "unix_timestamp(t, 'yyyy-MM-dd')",
                  "unix_timestamp(t, 'yyyy-MM-dd HH:mm:ss.SSS')",
                  "unix_timestamp(t, 'yyyy-MM-dd mm:ss')",
                  "to_unix_timestamp(t, 'yyyy-MM-dd HH:mm:ss')",
                  "unix_timestamp(compact, 'yyyyMMdd')",
                  "unix_timestamp(compact, 'yyyyMMddHHmmss')"))
          .isGreaterThan(0.3);
    } finally {
      calls = new Calls(Map.of());
    }
  }

  /** The calls share their parses, also those that see only some rows. */
  @Test
  void findsThePathsOfADocument() throws Exception {
    String[] paths = {
      "$.a",
      "$.b",
      "$.a.a",
      "$.a.b",
      "$.a[0]",
      "$.a[1][0]",
      "$.b[0].a",
      "$.a.b.c",
      "$.x y",
      "$.a",
      "$[0]",
      "$[1].a",
      "$[0][00]",
      "$.[0]",
      "$.a[*]",
      "$.b[*].a",
      "$[*].a",
      "$.é",
      "$.a..b"
    };
    String[] list = new String[paths.length + 3];
    list[0] = "if(i > 3, get_json_object(doc, '$.c'), get_json_object(doc2, '$.c'))";
    list[1] = "get_json_object(get_json_object(doc, '$.a'), '$.b')";
    list[2] = "get_json_object(get_json_object(doc, '$.a'), '$.c')";
    for (int i = 0; i < paths.length; i++) {
      list[i + 3] = "get_json_object(doc, '" + paths[i] + "')";
      assertThat(calls.check(list[i + 3])).isGreaterThan(0.9);
    }
    assertThat(calls.check(list)).isGreaterThan(0.9);
  }

  /** They are more than a column keeps, deeper than Jackson goes, and longer than is plain. */
  @Test
  void readsHugeDocuments() throws Exception {
    List<ExprNodeDesc> list =
        List.of(
            Calls.compile("get_json_object(doc, '$.a')"),
            Calls.compile("get_json_object(doc, '$.b')"));
    Vectorized ours = new Vectorized(list, new HiveConf(), true);
    Vectorized stock = new Vectorized(list, new HiveConf(), false);
    for (String filler :
        List.of(
            '"' + "x".repeat(900_000) + '"',
            '"' + "x".repeat(1_100_000) + '"',
            "[".repeat(1100) + "]".repeat(1100),
            "1".repeat(1100))) {
      List<Object[]> rows = new ArrayList<>();
      for (int i = 0; i < (filler.length() == 900_002 ? 80 : 2); i++) {
        rows.add(row("doc", "{\"a\":" + i + ",\"c\":" + filler + ",\"b\":[" + i + "]}"));
      }
      assertThat(ours.evaluate(rows, new Random(4096)))
          .isEqualTo(stock.evaluate(rows, new Random(4096)));
    }
  }

  @Test
  void failsWhereHiveFails() throws Exception {
    Vectorized ours =
        new Vectorized(
            List.of(Calls.compile("regexp_replace(s, 'a', '$3')")), new HiveConf(), true);
    assertThatThrownBy(() -> ours.evaluate(Collections.singletonList(row("s", "a")), new Random(1)))
        .hasRootCauseMessage("No group 3");
  }

  private static Object[] row(String column, String text) {
    Object[] row = new Object[Vectorized.NAMES.size()];
    row[Vectorized.NAMES.indexOf(column)] = new Text(text);
    return row;
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "(y, s2) IN ((1Y, 'a'), (2Y, ''), (0Y, 'é'))",
        "(`day`, i) IN ((DATE '1970-01-01', 1), (DATE '1970-01-02', 2))",
        "(c, y) IN ((cast('a' AS char(3)), 1Y), (cast('' AS char(3)), 0Y))",
        "(c, y) IN ((cast('b' AS char(9)), 1Y), (cast('é' AS char(9)), 0Y))",
        "(v, y) IN ((cast('a' AS varchar(40)), 1Y), (cast('a ' AS varchar(40)), 0Y))",
        "(v, y) IN ((cast('a' AS varchar(2)), 1Y), (cast('b' AS varchar(2)), 0Y))",
        "(m, y) IN ((1.5, 1Y), (2.5, 0Y))",
        "(s2, y) IN (('a', cast(NULL AS tinyint)), ('b', 0Y))",
        "(upper(s2), y) IN (('A', 1), ('B', 2))"
      })
  void looksUpTuplesAsRowModeDoes(String sql) throws Exception {
    ExprNodeGenericFuncDesc planned = (ExprNodeGenericFuncDesc) Calls.compile(sql);
    String text = planned.getExprString();
    TupleIn.replace(planned);
    assertThat(planned.getExprString()).isEqualTo(text);
    assertThat(calls.check(List.of(Calls.compile(sql)), List.of(planned))).isGreaterThan(0.3);
  }
}
