--! qt:dataset:e,events,typed
-- SORT_QUERY_RESULTS
-- Fuzzer shape: JOIN_TO_EXTREMUM
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=ReplaceJoinToExtremumWithRank;
set propolis.force=true;
set hive.exec.check.crossproducts=false;

-- Ties all stay. NULL keys and values match nothing.
-- propolis:fires ReplaceJoinToExtremumWithRank
SELECT t.id, t.s, x.* FROM typed t JOIN (SELECT k, max(n) m FROM typed GROUP BY k) x ON t.k = x.k AND t.n = x.m;
-- A further filter on the rows must not change the minimum.
-- propolis:fires ReplaceJoinToExtremumWithRank
SELECT t.* FROM (SELECT u, min(dt) m FROM events WHERE n > 0 GROUP BY u) x
JOIN events t ON t.u = x.u AND t.dt = x.m WHERE t.n > 0 AND t.kind = 'view';
-- propolis:fires ReplaceJoinToExtremumWithRank
SELECT id FROM e LEFT SEMI JOIN (SELECT k, max(v) m FROM e GROUP BY k) x ON e.k = x.k AND e.v = x.m;
