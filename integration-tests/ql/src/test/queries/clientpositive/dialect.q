--! qt:dataset:a,b
-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;

-- Where Hive is consistent with itself, Propolis keeps its rows. Here a DISTINCT function of a
-- grouping key sees the NULL of the subtotal, so each total has a count of 0 and no sum.
set propolis.force=true;

SELECT k, count(DISTINCT k), sum(DISTINCT k), count(k) FROM a GROUP BY ROLLUP (k);
SELECT k, count(DISTINCT k) FROM a GROUP BY ROLLUP (k);
SELECT a.k, count(DISTINCT a.k), sum(b.v) FROM a JOIN b ON a.id = b.id GROUP BY ROLLUP (a.k);
SELECT k, v, count(DISTINCT k), count(DISTINCT v), count(*) FROM (SELECT * FROM a UNION ALL SELECT * FROM b) u
WHERE id < 3 GROUP BY CUBE (k, v);

set hive.cbo.enable=false;
SELECT k, count(DISTINCT k), sum(DISTINCT k), count(k) FROM a GROUP BY ROLLUP (k);
