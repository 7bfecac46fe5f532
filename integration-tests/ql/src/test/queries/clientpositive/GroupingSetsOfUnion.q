--! qt:dataset:a,b
-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.force=true;
set propolis.rules.disabled=all;
set propolis.rules.enabled=SplitFullJoin;

-- The threshold is a billion rows by default.
-- propolis:except 4.0.1 Hive has no such shuffle
set hive.optimize.grouping.set.threshold=1;
-- propolis:except 4.0.1 Hive has no such shuffle
-- propolis:fires SplitFullJoin, GroupingSetsOfUnion
SELECT a.k, a.v, a.id, sum(a.v), sum(a.k) FROM a FULL JOIN b ON a.k = b.k AND a.id > b.k
GROUP BY a.k, a.v, a.id GROUPING SETS ((a.k, a.id), (a.v));
