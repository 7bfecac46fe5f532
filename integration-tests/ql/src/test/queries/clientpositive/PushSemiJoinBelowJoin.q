--! qt:dataset:a,b,e,large
-- SORT_QUERY_RESULTS
set hive.exec.check.crossproducts=false;
set propolis.force=true;
set propolis.rules.disabled=all;
set propolis.rules.enabled=PushSemiJoinBelowJoin,repair;
set hive.auto.convert.join=true;

-- The filter on a.k reaches b, the smaller side, through a.k = b.k.
-- propolis:fires PushSemiJoinBelowJoin
EXPLAIN CBO SELECT a.id, b.id FROM a JOIN b ON a.k = b.k WHERE a.k IN (SELECT id FROM a z WHERE v < 20);

-- propolis:fires PushSemiJoinBelowJoin
SELECT a.id, b.id FROM a JOIN b ON a.k = b.k WHERE a.k IN (SELECT k FROM a z WHERE v <> 50);

-- Through two joins, into the preserved side.
-- propolis:fires PushSemiJoinBelowJoin
SELECT a.id, b.id, c.id FROM a LEFT JOIN b ON a.k = b.k JOIN b c ON a.id = c.id WHERE a.v IN (SELECT v FROM b z);

set hive.auto.convert.join=false;

-- An anti join keeps NULL keys.
-- propolis:fires PushSemiJoinBelowJoin
SELECT a.id, b.id FROM b RIGHT JOIN a ON a.id = b.id WHERE NOT EXISTS (SELECT 1 FROM b z WHERE z.k = a.k);

-- propolis:fires PushSemiJoinBelowJoin
SELECT a.id, e.id FROM a LEFT JOIN e ON a.k = e.k WHERE NOT EXISTS (SELECT 1 FROM e z WHERE z.v = a.v);

set hive.auto.convert.join=true;
set propolis.explain=off;

-- propolis:declines PushSemiJoinBelowJoin never padded
EXPLAIN CBO SELECT a.id FROM a LEFT JOIN b ON a.id = b.id WHERE NOT EXISTS (SELECT 1 FROM a z WHERE z.v = b.v);

-- propolis:declines PushSemiJoinBelowJoin never padded
EXPLAIN CBO SELECT a.id FROM a FULL JOIN b ON a.id = b.id WHERE NOT EXISTS (SELECT 1 FROM a z WHERE z.v = a.v);

-- propolis:declines PushSemiJoinBelowJoin has all the keys
EXPLAIN CBO SELECT a.id FROM a JOIN b ON a.id = b.id WHERE EXISTS (SELECT 1 FROM a z WHERE z.v = a.v AND z.k = b.k);

-- propolis:declines PushSemiJoinBelowJoin not deterministic
EXPLAIN CBO SELECT * FROM (SELECT a.v, rand(1) r FROM a JOIN b ON a.id = b.id) j WHERE v IN (SELECT v FROM b z);

set propolis.force=false;

-- propolis:fires PushSemiJoinBelowJoin
EXPLAIN CBO SELECT a.id, b.v FROM a LEFT JOIN b ON a.k = b.k WHERE a.id IN (SELECT id FROM b z WHERE v = 10);

-- propolis:declines PushSemiJoinBelowJoin filters too little
EXPLAIN CBO SELECT a.id, b.v FROM a LEFT JOIN b ON a.k = b.k WHERE a.id IN (SELECT id FROM a z);

-- propolis:declines PushSemiJoinBelowJoin anti join
EXPLAIN CBO SELECT a.id, b.v FROM a LEFT JOIN b ON a.k = b.k WHERE NOT EXISTS (SELECT 1 FROM a z WHERE z.id = a.id);

-- propolis:declines PushSemiJoinBelowJoin once for several uses
EXPLAIN CBO WITH wanted AS (SELECT v FROM large WHERE id = 1)
SELECT a.id FROM a LEFT JOIN b ON a.k = b.k WHERE a.id IN (SELECT v FROM wanted)
UNION ALL SELECT a.id FROM a LEFT JOIN b ON a.v = b.v WHERE a.id IN (SELECT v FROM wanted);

set hive.stats.fetch.column.stats=false;
-- propolis:declines PushSemiJoinBelowJoin statistics are missing or guessed
EXPLAIN CBO SELECT a.id, b.v FROM a LEFT JOIN b ON a.k = b.k WHERE a.id IN (SELECT id FROM b z WHERE v = 10);
