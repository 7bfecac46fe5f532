package io.propolis.cli.compare;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KindTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          READS    | select 'insert into t', `update` from t
          READS    | (SELECT 1) UNION ALL (SELECT 2)
          READS    | with c as (select * from t where k in (select k from u)) select * from c
          READS    | FROM t SELECT k
          READS    | select /*+ MAPJOIN(u) */ 1 from t join u on t.k = u.k
          WRITES   | insert into t values (1)
          WRITES   | with c as (select 1) insert into t select * from c
          WRITES   | with c as (select 1) INSERT OVERWRITE TABLE t select * from c
          WRITES   | from t insert overwrite table a select k insert into b select k
          WRITES   | from t insert overwrite directory '/out' select k
          WRITES   | from t insert overwrite local directory '/out' select k
          WRITES   | select transform(k) using 'cat' from t
          WRITES   | with c as (select 1) ${rest}
          WRITES   | select k from t where
          WRITES   | update t set k = 1
          WRITES   | delete from t
          WRITES   | merge into t using u on t.k = u.k when matched then delete
          WRITES   | create temporary external table c stored as orc as (select 1)
          EXPLAINS | EXPLAIN ANALYZE INSERT INTO t SELECT 1
          EXPLAINS | explain select 1
          OTHER    | analyze table t compute statistics
          OTHER    | analyze insert into t select 1
          OTHER    | create table c (k int) comment 'as select'
          OTHER    | create view v as select 1
          OTHER    | drop table t
          OTHER    | delete jar udfs.jar
          OTHER    | dfs -rm /x
          OTHER    | SET system:user.name=x
          OTHER    | ${statement}
          SESSION  | set hivevar:x=insert into t
          SESSION  | USE sales
          SESSION  | reset
          """)
  void tellsWhatAStatementMayDo(Kind expected, String sql) {
    assertThat(Kind.of(sql)).isEqualTo(expected);
  }
}
