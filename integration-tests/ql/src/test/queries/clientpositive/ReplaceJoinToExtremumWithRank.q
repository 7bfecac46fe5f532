--! qt:dataset:a,b,e,events,typed,large
-- SORT_QUERY_RESULTS
set propolis.rules.disabled=all;
set propolis.rules.enabled=ReplaceJoinToExtremumWithRank;
set propolis.force=true;
set hive.exec.check.crossproducts=false;

-- propolis:fires ReplaceJoinToExtremumWithRank
EXPLAIN CBO SELECT a.id FROM a JOIN (SELECT k, max(v) m FROM a GROUP BY k) x ON a.k = x.k AND a.v = x.m;

-- Ties all stay. NULL keys and values match nothing.
-- propolis:fires ReplaceJoinToExtremumWithRank
SELECT t.id, t.s, x.* FROM typed t JOIN (SELECT k, max(n) m FROM typed GROUP BY k) x ON t.k = x.k AND t.n = x.m;
-- A further filter on the rows must not change the minimum.
-- propolis:fires ReplaceJoinToExtremumWithRank
SELECT t.* FROM (SELECT u, min(dt) m FROM events WHERE n > 0 GROUP BY u) x
JOIN events t ON t.u = x.u AND t.dt = x.m WHERE t.n > 0 AND t.kind = 'view';
-- propolis:fires ReplaceJoinToExtremumWithRank
SELECT id FROM e LEFT SEMI JOIN (SELECT k, max(v) m FROM e GROUP BY k) x ON e.k = x.k AND e.v = x.m;

-- propolis:skips ReplaceJoinToExtremumWithRank
EXPLAIN CBO SELECT a.id FROM a JOIN (SELECT k, max(v) m FROM b GROUP BY k) x ON a.k = x.k AND a.v = x.m;
-- propolis:skips ReplaceJoinToExtremumWithRank
EXPLAIN CBO SELECT a.id FROM a JOIN (SELECT k, max(v) m FROM a GROUP BY k) x ON a.v = x.m;
-- propolis:declines ReplaceJoinToExtremumWithRank does not see
EXPLAIN CBO SELECT a.id FROM a JOIN (SELECT k, max(v) m FROM a WHERE id > 1 GROUP BY k) x ON a.k = x.k AND a.v = x.m;
-- propolis:declines ReplaceJoinToExtremumWithRank floating-point
EXPLAIN CBO SELECT t.id FROM typed t JOIN (SELECT k, max(f) m FROM typed GROUP BY k) x ON t.k = x.k AND t.f = x.m;

set propolis.force=false;
-- propolis:fires ReplaceJoinToExtremumWithRank
EXPLAIN CBO SELECT t.k FROM large t JOIN (SELECT id, max(v) m FROM large GROUP BY id) x ON t.id = x.id AND t.v = x.m;
set hive.auto.convert.join=true;
-- propolis:declines ReplaceJoinToExtremumWithRank a map join with the few keys
EXPLAIN CBO SELECT t.id FROM large t JOIN (SELECT k, max(v) m FROM large GROUP BY k) x ON t.k = x.k AND t.v = x.m;
-- propolis:declines ReplaceJoinToExtremumWithRank few of the rows
EXPLAIN CBO SELECT t.k FROM large t JOIN (SELECT id, max(v) m FROM large GROUP BY id) x ON t.id = x.id AND t.v = x.m
WHERE t.k = 7;
