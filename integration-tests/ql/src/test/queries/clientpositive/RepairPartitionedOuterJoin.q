--! qt:dataset:a,b,e
-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;
set hive.auto.convert.join=true;
set hive.optimize.dynamic.partition.hashjoin=true;
set hive.cbo.enable=false;

CREATE TABLE t STORED AS ORC AS SELECT id, k, CAST(k AS DOUBLE) d, CAST(v AS STRING) s, CAST(v AS DECIMAL(7, 2)) m FROM b;
CREATE TABLE many STORED AS ORC AS SELECT id, k, CAST(k AS DOUBLE) d FROM a;
ALTER TABLE many UPDATE STATISTICS SET ('numRows' = '1000', 'rawDataSize' = '100000');

-- Right, three times: 1 and 2 each with 10 and NULL, 3 with 30, 4 and 5 alone, and 40 alone.
-- propolis:repairs RepairPartitionedOuterJoin
SELECT many.id, t.s, t.m FROM many FULL JOIN t ON many.k = t.k;
set hive.vectorized.execution.enabled=false;
-- propolis:repairs RepairPartitionedOuterJoin
SELECT many.id, t.s, t.m FROM many FULL JOIN t ON many.k = t.k;
-- A key of floating point is sent beside its column, which is then pruned.
set hive.cbo.enable=true;
-- propolis:fires RepairPartitionedOuterJoin
SELECT many.id, t.s, t.m FROM many FULL JOIN t ON many.d = t.d;
