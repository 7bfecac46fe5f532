--! qt:dataset:a,b,e
-- SORT_QUERY_RESULTS
-- Fuzzer shape: TWIN_GROUPING_KEYS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;

-- Right: (1, 1, 2), (1, NULL, 2), (2, 2, 1), (2, NULL, 1), (NULL, NULL, 1) twice, (NULL, NULL, 4).
-- propolis:fires RepairTwinGroupingKeys
SELECT x, y, count(*) FROM (SELECT k AS x, k AS y FROM b) t GROUP BY ROLLUP (x, y);

-- No two sets become the same. Right: x is NULL wherever y is not, and the other way round.
-- propolis:repairs RepairTwinGroupingKeys
SELECT x, y, id, count(*) FROM (SELECT k AS x, k AS y, id FROM b) t GROUP BY x, y, id GROUPING SETS ((x, id), (y));

-- The copy appears when Hive folds an expression. Right: each of (1, 1, 2), (1, NULL, 2) and (NULL, 1, 2) once.
-- propolis:fires RepairTwinGroupingKeys
SELECT x, k, count(*) FROM (SELECT coalesce(k, k) AS x, k FROM a WHERE rand() < 2 AND id < 3) t
GROUP BY x, k GROUPING SETS ((x, k), (x), (k));

-- Right: (NULL, NULL, 0).
-- propolis:fires RepairTwinGroupingKeys
SELECT x, y, count(*) FROM (SELECT k AS x, k AS y FROM e) t GROUP BY CUBE (x, y);

-- Without subtotals, one key is as good as two.
-- propolis:skips RepairTwinGroupingKeys
SELECT x, y, count(*) FROM (SELECT k AS x, k AS y FROM b) t GROUP BY x, y;

-- The copy is no key.
-- propolis:skips RepairTwinGroupingKeys
SELECT x, sum(y) FROM (SELECT k AS x, k AS y, id FROM b) t GROUP BY x, id GROUPING SETS ((x), (x, id));

-- A DISTINCT argument that is a copy of a key. Right: (1, 1), (2, 1), (NULL, 0), (NULL, 2).
-- propolis:fires RepairTwinGroupingKeys
SELECT k, count(DISTINCT c) FROM (SELECT k, k AS c FROM b) t GROUP BY ROLLUP (k);

-- A rewrite makes that copy. Right: (1, 1), (2, 1), (NULL, 2).
set propolis.force=true;
set propolis.rules.enabled=repair,ConvertJoinToSemiJoin,PushAggregateBelowJoin,PreAggregateGroupingSets;
-- propolis:fires ConvertJoinToSemiJoin
SELECT a.k, count(DISTINCT b.k) FROM a JOIN b ON a.k = b.k GROUP BY ROLLUP (a.k);
