--! qt:dataset:a,b,e,typed,large
-- SORT_QUERY_RESULTS
set propolis.rules.disabled=all;
set propolis.rules.enabled=ComputeAfterJoin;
set propolis.force=true;
set hive.exec.check.crossproducts=false;

set hive.auto.convert.join=true;

-- propolis:fires ComputeAfterJoin
EXPLAIN CBO SELECT t.price * t.n, b.id FROM typed t JOIN b ON t.k = b.k;

-- Repeated and NULL keys, values that overflow, expressions on both sides, and two joins.
-- propolis:fires ComputeAfterJoin
SELECT t.id, t.price * t.n, t.big + t.n, coalesce(b.v, -1), t.tags['id'] FROM typed t JOIN b ON t.k = b.k;
-- propolis:fires ComputeAfterJoin
SELECT sum(t.price / t.id), a.k FROM typed t JOIN b ON t.k = b.k JOIN a ON t.id = a.id GROUP BY a.k;
-- propolis:fires ComputeAfterJoin
SELECT x, b.id FROM (SELECT k, md5(s) x FROM typed) t LEFT JOIN b ON t.k = b.k;
-- propolis:fires ComputeAfterJoin
SELECT x FROM (SELECT k, md5(s) x FROM typed) t WHERE k IN (SELECT k FROM b);
-- propolis:fires ComputeAfterJoin
SELECT x FROM (SELECT k, md5(s) x FROM typed) t JOIN e ON t.k = e.k;

-- The padding must stay NULL.
-- propolis:declines ComputeAfterJoin pads that side
EXPLAIN CBO SELECT a.id, x FROM a LEFT JOIN (SELECT k, coalesce(v, 0) x FROM b) t ON a.k = t.k;
-- propolis:declines ComputeAfterJoin not deterministic
EXPLAIN CBO SELECT x FROM (SELECT k, v * rand() x FROM a) t JOIN b ON t.k = b.k;
-- propolis:skips ComputeAfterJoin
EXPLAIN CBO SELECT b.id FROM (SELECT k * 2 x FROM a) t JOIN b ON t.x = b.k;
-- propolis:skips ComputeAfterJoin
EXPLAIN CBO SELECT n FROM (SELECT k, count(*) OVER (PARTITION BY v) n FROM a) t JOIN b ON t.k = b.k;

set propolis.force=false;
-- propolis:fires ComputeAfterJoin
EXPLAIN CBO SELECT md5(CAST(l.v AS STRING)) FROM large l JOIN b ON l.k = b.k;
-- propolis:declines ComputeAfterJoin would not save enough
EXPLAIN CBO SELECT md5(CAST(a.v AS STRING)) FROM a JOIN a other ON a.id = other.id;
-- propolis:declines ComputeAfterJoin no function is costly
EXPLAIN CBO SELECT l.v + 1 FROM large l JOIN b ON l.k = b.k;
-- propolis:declines ComputeAfterJoin no function is costly
EXPLAIN CBO SELECT upper(trim(lower(reverse(CAST(l.v AS STRING))))) FROM large l JOIN b ON l.k = b.k;
-- propolis:declines ComputeAfterJoin keeps too many rows
EXPLAIN CBO SELECT md5(CAST(l.v AS STRING)) FROM large l JOIN a ON l.g = a.k;
set hive.auto.convert.join=false;
-- propolis:declines ComputeAfterJoin is a shuffle
EXPLAIN CBO SELECT md5(CAST(l.v AS STRING)) FROM large l JOIN b ON l.k = b.k;
