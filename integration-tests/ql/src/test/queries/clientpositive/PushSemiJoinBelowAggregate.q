--! qt:dataset:a,b,e
-- SORT_QUERY_RESULTS
set hive.exec.check.crossproducts=false;
set propolis.force=true;
set hive.auto.convert.join=true;
set propolis.rules.disabled=all;
set propolis.rules.enabled=PushSemiJoinBelowAggregate,repair;

-- propolis:fires PushSemiJoinBelowAggregate
EXPLAIN CBO SELECT * FROM (SELECT k, sum(v) s FROM a GROUP BY k) g WHERE k IN (SELECT k FROM b);

-- NULL keys on both sides, and a key that the right side has twice.
-- propolis:fires PushSemiJoinBelowAggregate
SELECT * FROM (SELECT k, sum(v) s, count(*) n FROM a GROUP BY k) g WHERE k IN (SELECT k FROM b);

-- An anti join keeps the NULL group.
-- propolis:fires PushSemiJoinBelowAggregate
SELECT * FROM (SELECT k, sum(v) s FROM a GROUP BY k) g WHERE NOT EXISTS (SELECT 1 FROM b WHERE b.k = g.k);

-- Through HAVING and a computed key, with a condition that is not only equalities.
-- propolis:fires PushSemiJoinBelowAggregate
SELECT * FROM (SELECT k + 1 k1, id, count(*) n FROM a GROUP BY k, id HAVING count(*) > 0) g
LEFT SEMI JOIN b ON g.k1 = b.id AND g.id <= b.k + 1;

-- The key is in every grouping set.
-- propolis:fires PushSemiJoinBelowAggregate
SELECT * FROM (SELECT k, v, count(*) n FROM a GROUP BY k, v GROUPING SETS ((k, v), (k))) g WHERE k IN (SELECT k FROM b);

set hive.auto.convert.join=false;

-- propolis:fires PushSemiJoinBelowAggregate
SELECT * FROM (SELECT k, sum(v) s FROM a GROUP BY k) g WHERE NOT EXISTS (SELECT 1 FROM e WHERE e.k = g.k);

-- propolis:fires PushSemiJoinBelowAggregate
SELECT * FROM (SELECT k, sum(v) s FROM e GROUP BY k) g WHERE k IN (SELECT k FROM b);

set hive.auto.convert.join=true;
set propolis.explain=off;

-- propolis:declines PushSemiJoinBelowAggregate the aggregate is global
EXPLAIN CBO SELECT * FROM (SELECT count(*) n FROM a) g WHERE n IN (SELECT k FROM b);

-- propolis:declines PushSemiJoinBelowAggregate reads an aggregated value
EXPLAIN CBO SELECT * FROM (SELECT k, sum(v) s FROM a GROUP BY k) g WHERE NOT EXISTS (SELECT 1 FROM b WHERE b.k = g.k AND b.v < g.s);

-- propolis:declines PushSemiJoinBelowAggregate missing from a grouping set
EXPLAIN CBO SELECT * FROM (SELECT k, count(*) n FROM a GROUP BY ROLLUP (k)) g LEFT SEMI JOIN b ON b.k = g.k;

-- propolis:declines PushSemiJoinBelowAggregate floating-point
EXPLAIN CBO SELECT * FROM (SELECT v / 2 h, count(*) n FROM a GROUP BY v / 2) g WHERE h IN (SELECT k FROM b);

-- propolis:declines PushSemiJoinBelowAggregate on the way is not deterministic
EXPLAIN CBO SELECT * FROM (SELECT k, rand(1) r FROM a GROUP BY k) g WHERE k IN (SELECT k FROM b);

-- propolis:declines PushSemiJoinBelowAggregate could fail on other rows
EXPLAIN CBO SELECT * FROM (SELECT k, count(*) n FROM a GROUP BY k HAVING count(*) > 1) g LEFT SEMI JOIN b ON factorial(g.k) = b.id;

-- From here on, statistics decide.
set propolis.force=false;

-- propolis:fires PushSemiJoinBelowAggregate
EXPLAIN CBO SELECT * FROM (SELECT id, sum(v) s FROM a GROUP BY id) g WHERE id IN (SELECT id FROM b WHERE v = 10);

-- propolis:declines PushSemiJoinBelowAggregate filters too little
EXPLAIN CBO SELECT * FROM (SELECT id, sum(v) s FROM b GROUP BY id) g WHERE id IN (SELECT id FROM a);

set hive.auto.convert.join=false;
-- propolis:declines PushSemiJoinBelowAggregate too large to broadcast
EXPLAIN CBO SELECT * FROM (SELECT id, sum(v) s FROM a GROUP BY id) g WHERE id IN (SELECT id FROM b WHERE v = 10);

set hive.auto.convert.join=true;
set hive.stats.fetch.column.stats=false;
-- propolis:declines PushSemiJoinBelowAggregate statistics are missing or guessed
EXPLAIN CBO SELECT * FROM (SELECT id, sum(v) s FROM a GROUP BY id) g WHERE id IN (SELECT id FROM b WHERE v = 10);
