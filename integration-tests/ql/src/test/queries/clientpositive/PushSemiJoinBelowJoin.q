--! qt:dataset:a,b,e
-- SORT_QUERY_RESULTS
-- Fuzzer shape: SEMI_JOIN_OVER_JOIN
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set hive.exec.check.crossproducts=false;
set propolis.force=true;
set propolis.rules.disabled=all;
set propolis.rules.enabled=PushSemiJoinBelowJoin,repair;
set hive.auto.convert.join=true;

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
