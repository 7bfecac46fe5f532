--! qt:dataset:a,b,e
-- SORT_QUERY_RESULTS
-- Fuzzer shape: SEMI_JOIN_OVER_JOINED_WINDOW
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;
set hive.exec.check.crossproducts=false;

-- Right: (1, 2).
-- propolis:repairs RepairSemiJoinOverWindow
SELECT id, n FROM (SELECT a.id, a.k, count(*) OVER (PARTITION BY a.k) AS n FROM a JOIN a x ON a.id = x.id JOIN a y ON a.id = y.id) w WHERE id IN (SELECT k FROM b WHERE id = 1);
-- propolis:fires RepairSemiJoinOverWindow
SELECT id, n FROM (SELECT a.id, a.k, count(*) OVER (PARTITION BY a.k) AS n FROM a JOIN a x ON a.id = x.id JOIN a y ON a.id = y.id) w WHERE id IN (SELECT k FROM e);
-- With a random filter that keeps every row. Right: (1, 2).
-- propolis:fires RepairSemiJoinOverWindow
SELECT id, n FROM (SELECT a.id, a.k, count(*) OVER (PARTITION BY a.k) AS n FROM a JOIN a x ON a.id = x.id JOIN a y ON a.id = y.id) w WHERE id IN (SELECT k FROM b WHERE id = 1 AND rand() < 2);
-- The condition reads the window's value. Right: (1, 2), (2, 2).
SELECT id, n FROM (SELECT a.id, a.k, count(*) OVER (PARTITION BY a.k) AS n FROM a JOIN a x ON a.id = x.id JOIN a y ON a.id = y.id) w WHERE EXISTS (SELECT 1 FROM b WHERE b.k = w.k AND b.id <=> w.n);

-- Whole partitions go. Right: (1, 2), (2, 2), (3, 1).
-- propolis:skips RepairSemiJoinOverWindow
SELECT id, n FROM (SELECT a.id, a.k, count(*) OVER (PARTITION BY a.k) AS n FROM a JOIN a x ON a.id = x.id JOIN a y ON a.id = y.id) w WHERE k IN (SELECT k FROM b);
