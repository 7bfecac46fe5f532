--! qt:dataset:a,typed
-- SORT_QUERY_RESULTS
set propolis.rules.disabled=all;
set propolis.rules.enabled=PushHavingOnExtremum;
set propolis.force=true;
set hive.exec.check.crossproducts=false;

-- propolis:fires PushHavingOnExtremum
EXPLAIN CBO SELECT k, max(v) FROM a GROUP BY k HAVING max(v) > 15;
-- propolis:fires PushHavingOnExtremum
SELECT k, max(v) FROM a GROUP BY ROLLUP (k) HAVING max(v) BETWEEN 10 AND 40;
-- propolis:fires PushHavingOnExtremum
SELECT k, min(s) FROM typed GROUP BY k HAVING min(s) IN ('x', 'y') OR min(s) < 'b';
-- propolis:fires PushHavingOnExtremum
SELECT min(v + id) FROM a HAVING min(v + id) <= 10;

-- propolis:skips PushHavingOnExtremum
EXPLAIN CBO SELECT k FROM a GROUP BY k HAVING max(v) < 15;
-- propolis:skips PushHavingOnExtremum
EXPLAIN CBO SELECT k FROM a GROUP BY k HAVING max(v) > 15 OR k = 2;
-- propolis:declines PushHavingOnExtremum another aggregate
EXPLAIN CBO SELECT k, count(*) FROM a GROUP BY k HAVING max(v) > 15;
-- propolis:declines PushHavingOnExtremum cannot be evaluated elsewhere
EXPLAIN CBO SELECT k FROM a GROUP BY k HAVING max(CAST(rand() * v AS INT)) > 15;
-- propolis:skips PushHavingOnExtremum
EXPLAIN CBO SELECT k FROM typed GROUP BY k HAVING max(f) > 15;
