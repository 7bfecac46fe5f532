--! qt:dataset:a,b,e
-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;

-- Right: (3, 3).
-- propolis:repairs RepairDistinctCounts
SELECT count(DISTINCT k), count(DISTINCT k, v) FROM a;
-- One set, and every row twice. Right: (3, 3).
-- propolis:fires RepairDistinctCounts
SELECT count(DISTINCT v, k), count(DISTINCT k, v) FROM (SELECT * FROM a UNION ALL SELECT * FROM a) u;
-- Two counts share a set. Right: (1, 2, 2, 2), (2, 0, 1, 0), (3, 1, 1, 1), (NULL, 1, 1, 0).
-- propolis:fires RepairDistinctCounts
SELECT k, count(DISTINCT v), count(DISTINCT id), count(DISTINCT k, v) FROM a GROUP BY k;
-- Counts of the keys. Right: 0 where that key is NULL, and else 1.
-- propolis:fires RepairDistinctCounts
SELECT k, v, count(DISTINCT k), count(DISTINCT v) FROM b GROUP BY k, v;
-- Right: (0, 0).
-- propolis:fires RepairDistinctCounts
SELECT count(DISTINCT k), count(DISTINCT k, v) FROM e;

-- Hive fails to compile a single count. Right: 3, and (3, 3).
-- propolis:fires RepairDistinctCounts
SELECT count(DISTINCT k, v) FROM a;
-- propolis:fires RepairDistinctCounts
SELECT count(DISTINCT k, v), regr_count(DISTINCT k, v) FROM a;

-- A constant is a column too. Right: (2, 2, 0).
CREATE TABLE counted (x BIGINT, y BIGINT, z BIGINT);
-- propolis:fires RepairDistinctCounts
INSERT INTO counted SELECT count(DISTINCT k, v), count(DISTINCT v, 1), count(DISTINCT id, CAST(NULL AS INT)) FROM a WHERE k = 1;
SELECT * FROM counted;

-- Each count has one column, and a set of its own.
-- propolis:skips RepairDistinctCounts
SELECT k, count(DISTINCT id), count(DISTINCT v) FROM a GROUP BY k;
-- Hive uses no grouping sets. Right: (3, 3, 5).
-- propolis:skips RepairDistinctCounts
SELECT count(DISTINCT k), count(DISTINCT k, v), count(*) FROM a;
