--! qt:dataset:a,b,e
-- SORT_QUERY_RESULTS
-- Fuzzer shape: SEMI_JOIN_OVER_WINDOW
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set hive.exec.check.crossproducts=false;
set propolis.force=true;
set propolis.rules.disabled=all;
set propolis.rules.enabled=PushSemiJoinBelowWindow,repair;
set hive.auto.convert.join=true;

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
