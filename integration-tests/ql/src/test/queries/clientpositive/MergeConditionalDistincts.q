--! qt:dataset:e,events,typed
-- SORT_QUERY_RESULTS
-- Fuzzer shape: CONDITIONAL_DISTINCTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=MergeConditionalDistincts;
set propolis.force=true;
set hive.exec.check.crossproducts=false;

-- A group in which no row meets a condition stays, with counts of 0.
-- propolis:fires MergeConditionalDistincts
SELECT kind, count(DISTINCT if(dt = '2026-01-04', u, NULL)), count(DISTINCT CASE WHEN n > 1 THEN u END),
  count(DISTINCT CASE WHEN n IS NULL THEN NULL WHEN n < 3 THEN u END)
FROM events GROUP BY kind;
-- Two subjects, beside other aggregates.
-- propolis:fires MergeConditionalDistincts
SELECT k, count(DISTINCT if(id > 2, s, NULL)), count(DISTINCT s), sum(DISTINCT if(id > 1, n, NULL)),
  avg(DISTINCT if(id < 7, n, NULL)), count(*), sum(price), max(s)
FROM typed GROUP BY k;
-- propolis:fires MergeConditionalDistincts
SELECT count(DISTINCT if(v > 1, id, NULL)), count(DISTINCT if(v < 1, id, NULL)), count(*), sum(v) FROM e;
-- The key of an outer join's padded side is the other side's where it matched.
-- propolis:fires MergeConditionalDistincts
SELECT x.dt, count(DISTINCT x.u), count(DISTINCT y.u), count(DISTINCT if(y.kind = 'pay', y.u, NULL))
FROM events x LEFT JOIN events y ON x.u = y.u AND y.dt > x.dt GROUP BY x.dt;
