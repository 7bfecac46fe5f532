--! qt:dataset:a,b
-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.force=true;

-- propolis:except 4.0.1 it follows a window into another
-- propolis:fires NotNullOverWindows
SELECT t.top, b.id
FROM (SELECT top, floor(avg(top) OVER (PARTITION BY top) * 16) mean, count(n) OVER (PARTITION BY top ORDER BY top) c
  FROM (SELECT x, max(x) OVER (PARTITION BY x ORDER BY x) top, count(x) OVER () n
    FROM (SELECT k x, id, v + 1 w FROM a WHERE k IN (SELECT k FROM b WHERE id > 0)) s) u) t
FULL JOIN b ON b.k = t.c AND (rand() > -1 OR b.v > 1)
WHERE abs(b.id) < 4;
