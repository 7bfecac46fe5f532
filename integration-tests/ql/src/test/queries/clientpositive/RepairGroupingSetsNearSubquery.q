--! qt:dataset:a,b
-- SORT_QUERY_RESULTS
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;
set hive.exec.check.crossproducts=false;

-- propolis:fires RepairGroupingSetsNearSubquery
EXPLAIN CBO SELECT k, count(*) FROM a WHERE EXISTS (SELECT 1 FROM b WHERE b.k = a.k) GROUP BY ROLLUP (k);
-- propolis:fires RepairGroupingSetsNearSubquery
SELECT k, count(*) FROM a WHERE EXISTS (SELECT 1 FROM b WHERE b.k = a.k) GROUP BY ROLLUP (k);
-- propolis:fires RepairGroupingSetsNearSubquery
SELECT * FROM (SELECT k, count(*) n FROM a GROUP BY ROLLUP (k)) g
  WHERE n > (SELECT count(*) FROM b WHERE b.k = g.k);

-- propolis:skips RepairGroupingSetsNearSubquery
EXPLAIN CBO SELECT k, count(*) FROM a WHERE k IN (SELECT k FROM b) GROUP BY ROLLUP (k);
