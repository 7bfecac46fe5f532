--! qt:dataset:a
-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=RepairNestedJoinKeys,JoinByFlatTable;
set hive.stats.autogather=false;
set hive.stats.column.autogather=false;
set propolis.mode=repairs;
set hive.auto.convert.join=true;

CREATE TABLE t STORED AS ORC AS SELECT id, array(k, v) list, named_struct('k', k, 'v', v) pair FROM a;
CREATE TABLE nothing LIKE t;

-- Right: 1, 2 and 5, each with itself.
-- propolis:repairs RepairNestedJoinKeys
SELECT l.id, r.id FROM t l JOIN t r ON l.list = r.list;
-- propolis:repairs RepairNestedJoinKeys
SELECT l.id, l.pair, r.id FROM t l LEFT JOIN t r ON l.pair = r.pair;
-- propolis:fires RepairNestedJoinKeys
SELECT l.id, r.id FROM t l LEFT JOIN nothing r ON l.list = r.list;
