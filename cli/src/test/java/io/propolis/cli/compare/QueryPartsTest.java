package io.propolis.cli.compare;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QueryPartsTest {
  private static String text(Query query) {
    return StringUtils.normalizeSpace(query.sql());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          insert into t (a, `select`) select 1, ')' from u                          | select 1, ')' from u
          INSERT OVERWRITE TABLE t PARTITION (d='(select') IF NOT EXISTS SELECT k FROM u | SELECT k FROM u
          insert into t (select k from u)                                           | select k from u
          insert into t (select 1) union all (select 2)                             | (select 1) union all (select 2)
          insert overwrite directory '/a' stored as orc select 'insert into'        | select 'insert into'
          with a as (select 1), b (k) as (select 2) insert into t select * from b   | with a as (select 1), b (k) as (select 2) select * from b
          from u insert into a select k where k > 1 insert overwrite table b select v group by v | from u select k where k > 1; from u select v group by v
          create table t stored as orc tblproperties ('a'='b') as (select 1 as k)   | select 1 as k
          create table t row format serde 's' with serdeproperties ('a'='b') as with c as (select 1) select * from c | with c as (select 1) select * from c
          merge into t using (select * from a join b on a.k = b.k) s on t.k = s.k when not matched then insert values (s.k) | SELECT * FROM (select * from a join b on a.k = b.k) s
          merge into t as x using db.u as s on x.k = s.k when matched then delete   | SELECT * FROM db.u as s
          insert into t values (1), ((select 2))                                    | ~~
          insert into t select transform(k) using 'cat' from u                      | ~~
          from u insert into a select k insert into b select ${undefined}           | ~~
          create table t as from u insert into b select k                           | ~~
          update t set k = (select 1)                                               | ~~
          delete from t where k in (select k from u)                                | ~~
          """)
  void cutsOutWhatOnlyReads(String write, String parts) {
    assertThat(QueryParts.of(write).stream().map(QueryPartsTest::text).collect(joining("; ")))
        .isEqualTo(parts);
  }

  @Test
  void replacesOnlyTheOutermostLimit() {
    Query inner = Query.of("select * from (select k from t limit 5) x");
    Query outer = Query.of("(select k from t LIMIT 3, 70000)");
    assertThat(inner.limit()).isEqualTo(Long.MAX_VALUE);
    assertThat(text(inner.limitedTo(9))).endsWith("limit 5) x LIMIT 9");
    assertThat(outer.limit()).isEqualTo(70000);
    assertThat(text(outer.limitedTo(9))).isEqualTo("select k from t LIMIT 9");
  }

  @Test
  void editsCallsAndLeavesTextAlone() {
    Query query =
        Query.of(
            "select ROW_NUMBER () over (), 'row_number()', CURRENT_TIMESTAMP(), unix_timestamp(),"
                + " unix_timestamp(' '), `current_timestamp`");
    assertThat(query.ranked().at(() -> "now").sql())
        .isEqualTo(
            "select rank () over (), 'row_number()', TIMESTAMP 'now', unix_timestamp(TIMESTAMP"
                + " 'now'), unix_timestamp(' '), `current_timestamp`");
  }
}
