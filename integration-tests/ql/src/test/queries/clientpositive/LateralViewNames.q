--! qt:dataset:a,b
-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=InferNotNullFromAggregate,PushAggregateBelowJoin;
set propolis.force=true;

-- The aggregate in two stages has other column names. Stock Hive fails on its own plan too.
-- Right: (1, 1, 20), (2, 1, 20), (1, 2, 30), (2, 2, 30).
SELECT x, y, z FROM (SELECT a.k AS y, sum(b.v) AS z FROM a JOIN b ON a.k = b.k GROUP BY a.k) t
LATERAL VIEW explode(array(1, 2)) l AS x WHERE z > 0;
