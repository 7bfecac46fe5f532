--! qt:dataset:a,b
-- SORT_QUERY_RESULTS
-- Fuzzer shape: CORRELATED_SUBQUERY
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;
set hive.exec.check.crossproducts=false;

-- propolis:repairs RepairGroupingSetsNearSubquery
SELECT k, count(*) FROM a WHERE EXISTS (SELECT 1 FROM b WHERE b.k = a.k) GROUP BY ROLLUP (k);
-- propolis:fires RepairGroupingSetsNearSubquery
SELECT * FROM (SELECT k, count(*) n FROM a GROUP BY ROLLUP (k)) g
  WHERE n > (SELECT count(*) FROM b WHERE b.k = g.k);
