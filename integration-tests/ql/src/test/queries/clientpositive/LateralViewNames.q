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

-- The anti join moves down to the lateral view. Right: (1, 3) and (2, 3), each with NULL.
set propolis.rules.enabled=PushSemiJoinBelowWindow;
-- propolis:fires PushSemiJoinBelowWindow, LateralViewNames
SELECT * FROM (
  SELECT x, k, lead(k) OVER (PARTITION BY x, k ORDER BY k, x) n FROM (SELECT x, k FROM a LATERAL VIEW explode(array(1, 2)) l AS x) v) w
WHERE k > 0 AND NOT EXISTS (SELECT 1 FROM b WHERE b.k = w.k);
