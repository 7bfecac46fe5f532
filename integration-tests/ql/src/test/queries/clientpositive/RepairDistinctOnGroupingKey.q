--! qt:dataset:a
-- SORT_QUERY_RESULTS
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;
set hive.exec.check.crossproducts=false;

-- propolis:fires RepairDistinctOnGroupingKey
EXPLAIN CBO SELECT k, count(DISTINCT k) FROM a GROUP BY ROLLUP (k);
-- propolis:fires RepairDistinctOnGroupingKey
SELECT k, v, count(DISTINCT k), sum(k), count(*) FROM a GROUP BY ROLLUP (k, v);

-- propolis:skips RepairDistinctOnGroupingKey
EXPLAIN CBO SELECT k, count(DISTINCT v), count(*) FROM a GROUP BY ROLLUP (k);
