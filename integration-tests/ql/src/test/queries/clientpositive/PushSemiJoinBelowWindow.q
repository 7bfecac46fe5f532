--! qt:dataset:a,b,e
-- SORT_QUERY_RESULTS
set hive.exec.check.crossproducts=false;
set propolis.force=true;
set propolis.rules.disabled=all;
set propolis.rules.enabled=PushSemiJoinBelowWindow,repair;
set hive.auto.convert.join=true;

-- propolis:fires PushSemiJoinBelowWindow
EXPLAIN CBO SELECT * FROM (SELECT k, sum(v) OVER (PARTITION BY k ORDER BY id) s FROM a) w WHERE k IN (SELECT k FROM b);

-- Two windows that share the key; NULL keys and duplicates on both sides.
-- propolis:fires PushSemiJoinBelowWindow
SELECT * FROM (SELECT k, sum(v) OVER (PARTITION BY k ORDER BY id) s, count(*) OVER (PARTITION BY v, k) n FROM a) w
WHERE k IN (SELECT k FROM b);

-- An anti join keeps the NULL partition.
-- propolis:fires PushSemiJoinBelowWindow
SELECT * FROM (SELECT k, id, row_number() OVER (PARTITION BY k ORDER BY id) n FROM a) w
WHERE n < 2 AND NOT EXISTS (SELECT 1 FROM b WHERE b.k = w.k);

set hive.auto.convert.join=false;

-- propolis:fires PushSemiJoinBelowWindow
SELECT * FROM (SELECT k, max(v) OVER (PARTITION BY k) m FROM a) w WHERE NOT EXISTS (SELECT 1 FROM e WHERE e.k = w.k);

-- propolis:fires PushSemiJoinBelowWindow
SELECT * FROM (SELECT k, max(v) OVER (PARTITION BY k) m FROM e) w WHERE k IN (SELECT k FROM b);

set hive.auto.convert.join=true;
set propolis.explain=off;

-- propolis:declines PushSemiJoinBelowWindow does not partition every window
EXPLAIN CBO SELECT * FROM (SELECT k, sum(v) OVER (PARTITION BY k) s, count(*) OVER (PARTITION BY v) n FROM a) w WHERE k IN (SELECT k FROM b);

-- propolis:declines PushSemiJoinBelowWindow does not partition every window
EXPLAIN CBO SELECT * FROM (SELECT k, rank() OVER (PARTITION BY k ORDER BY id) n FROM a) w WHERE n IN (SELECT k FROM b);

-- propolis:declines PushSemiJoinBelowWindow not deterministic
EXPLAIN CBO SELECT * FROM (SELECT k, rank() OVER (PARTITION BY k ORDER BY rand(1)) n FROM a) w WHERE k IN (SELECT k FROM b);

-- propolis:declines PushSemiJoinBelowWindow floating-point
EXPLAIN CBO SELECT * FROM (SELECT h, count(*) OVER (PARTITION BY h) n FROM (SELECT v / 2 h FROM a) t) w WHERE h IN (SELECT k FROM b);

set propolis.force=false;

-- propolis:fires PushSemiJoinBelowWindow
EXPLAIN CBO SELECT * FROM (SELECT id, sum(v) OVER (PARTITION BY id) s FROM a) w WHERE id IN (SELECT id FROM b WHERE v = 10);

-- propolis:declines PushSemiJoinBelowWindow filters too little
EXPLAIN CBO SELECT * FROM (SELECT id, sum(v) OVER (PARTITION BY id) s FROM b) w WHERE id IN (SELECT id FROM a);

set hive.stats.fetch.column.stats=false;
-- propolis:declines PushSemiJoinBelowWindow statistics are missing or guessed
EXPLAIN CBO SELECT * FROM (SELECT id, sum(v) OVER (PARTITION BY id) s FROM a) w WHERE id IN (SELECT id FROM b WHERE v = 10);
