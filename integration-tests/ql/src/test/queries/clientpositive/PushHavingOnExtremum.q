--! qt:dataset:a,typed
-- SORT_QUERY_RESULTS
-- Fuzzer shape: HAVING_ON_EXTREMUM
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=PushHavingOnExtremum;
set propolis.force=true;
set hive.exec.check.crossproducts=false;

-- propolis:fires PushHavingOnExtremum
SELECT k, max(v) FROM a GROUP BY ROLLUP (k) HAVING max(v) BETWEEN 10 AND 40;
-- propolis:fires PushHavingOnExtremum
SELECT k, min(s) FROM typed GROUP BY k HAVING min(s) IN ('x', 'y') OR min(s) < 'b';
-- propolis:fires PushHavingOnExtremum
SELECT min(v + id) FROM a HAVING min(v + id) <= 10;
