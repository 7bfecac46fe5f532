--! qt:dataset:a,b,e
-- SORT_QUERY_RESULTS
-- Fuzzer shape: SEMI_JOIN_OVER_AGGREGATE
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set hive.exec.check.crossproducts=false;
set propolis.force=true;
set hive.auto.convert.join=true;
set propolis.rules.disabled=all;
set propolis.rules.enabled=PushSemiJoinBelowAggregate,repair;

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
