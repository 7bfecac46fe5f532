--! qt:dataset:a,b,e
-- SORT_QUERY_RESULTS
-- Fuzzer shape: SEMI_JOIN_OVER_UNION
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set hive.exec.check.crossproducts=false;
set propolis.force=true;
set propolis.rules.disabled=all;
set propolis.rules.enabled=PushSemiJoinBelowUnion,PushSemiJoinBelowAggregate,repair;
set hive.auto.convert.join=true;

-- Duplicates within and across branches, NULL keys, and an empty branch.
-- propolis:fires PushSemiJoinBelowUnion
SELECT * FROM (SELECT k FROM a UNION ALL SELECT k FROM b UNION ALL SELECT k FROM e UNION ALL SELECT k FROM a) u WHERE k IN (SELECT k FROM b z);

set hive.auto.convert.join=false;

-- propolis:fires PushSemiJoinBelowUnion
SELECT * FROM (SELECT k FROM a UNION ALL SELECT v FROM b) u WHERE NOT EXISTS (SELECT 1 FROM b z WHERE z.k = u.k);

-- propolis:fires PushSemiJoinBelowUnion
SELECT * FROM (SELECT k FROM a UNION SELECT k FROM b) u WHERE NOT EXISTS (SELECT 1 FROM e WHERE e.k = u.k);
