--! qt:dataset:a,e,events,typed,large
-- SORT_QUERY_RESULTS
set propolis.rules.disabled=all;
set propolis.rules.enabled=MergeConditionalDistincts;
set propolis.force=true;
set hive.exec.check.crossproducts=false;

-- propolis:fires MergeConditionalDistincts
EXPLAIN CBO SELECT k, count(DISTINCT if(v > 10, id, NULL)), count(DISTINCT id), sum(v) FROM a GROUP BY k;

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

-- propolis:skips MergeConditionalDistincts
EXPLAIN CBO SELECT count(DISTINCT x.k), count(DISTINCT y.k) FROM a x FULL JOIN a y ON x.k = y.k;
-- propolis:skips MergeConditionalDistincts
EXPLAIN CBO SELECT count(DISTINCT if(v > 10, id, 0)), count(DISTINCT id) FROM a;
-- propolis:skips MergeConditionalDistincts
EXPLAIN CBO SELECT count(DISTINCT if(rand() > 0.5, id, NULL)), count(DISTINCT id) FROM a;
-- propolis:declines MergeConditionalDistincts floating-point
EXPLAIN CBO SELECT count(DISTINCT if(k = 1, f, NULL)), count(DISTINCT f) FROM typed;
-- propolis:declines MergeConditionalDistincts cannot be computed in two stages
EXPLAIN CBO SELECT count(DISTINCT if(k = 1, v, NULL)), count(DISTINCT v), collect_list(id) FROM a;
-- propolis:declines MergeConditionalDistincts several arguments
EXPLAIN CBO SELECT count(DISTINCT if(k = 1, v, NULL)), count(DISTINCT v), count(DISTINCT id, k), count(*) FROM a;
-- propolis:declines MergeConditionalDistincts argument of a DISTINCT call
EXPLAIN CBO SELECT k, count(DISTINCT if(v = 1, k, NULL)), count(DISTINCT k), count(*) FROM a GROUP BY k;

set propolis.force=false;
-- propolis:fires MergeConditionalDistincts
EXPLAIN CBO SELECT g, count(DISTINCT if(v > 50, id, NULL)), count(DISTINCT id), count(*) FROM large GROUP BY g;
-- propolis:declines MergeConditionalDistincts too few rows
EXPLAIN CBO SELECT k, count(DISTINCT if(v > 10, id, NULL)), count(DISTINCT id), count(*) FROM a GROUP BY k;
