--! qt:dataset:a,b,e
-- SORT_QUERY_RESULTS
-- Fuzzer shape: FILTERING_JOIN
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set hive.exec.check.crossproducts=false;
set propolis.force=true;
set propolis.rules.disabled=all;
set propolis.rules.enabled=semi-join,repair;
set hive.auto.convert.join=true;

-- The join's duplicates stay; NULL keys on both sides.
-- propolis:fires CopyFilteringJoinAsSemiJoin
SELECT g.s, b.id FROM (SELECT k, sum(v) s FROM a GROUP BY k) g JOIN b ON g.k = b.k;

-- Into the padded side of an outer join, below a window.
-- propolis:fires CopyFilteringJoinAsSemiJoin
SELECT b.id, w.s FROM b LEFT JOIN (SELECT k, sum(v) OVER (PARTITION BY k) s FROM a) w ON w.k = b.k AND w.s > b.v;

set hive.auto.convert.join=false;

-- The part of a semi join that reads grouping keys.
-- propolis:fires CopyFilteringJoinAsSemiJoin
SELECT * FROM (SELECT k, max(v) m FROM a GROUP BY k) g WHERE EXISTS (SELECT 1 FROM b WHERE b.k = g.k AND b.v < g.m);

-- propolis:fires CopyFilteringJoinAsSemiJoin
SELECT * FROM (SELECT k FROM a UNION ALL SELECT k FROM b) u JOIN e ON u.k = e.k;
