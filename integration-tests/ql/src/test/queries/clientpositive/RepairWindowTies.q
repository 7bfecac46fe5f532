-- SORT_QUERY_RESULTS
-- Fuzzer shape: WINDOW_TIES
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;

CREATE TABLE t (k INT, d DOUBLE, f FLOAT, v INT) STORED AS ORC;
INSERT INTO t VALUES (1, 1.5, 1.5, 1), (1, 1.5, 1.5, 2), (1, 2.5, 2.5, 4), (1, NULL, NULL, 8), (1, NULL, NULL, NULL),
  (NULL, 2.5, 2.5, 16), (NULL, 2.5, 2.5, 16);
CREATE TABLE nothing LIKE t;

-- Right: 3 for v = 1 and 2; 7 for 4; 15 for 8 and NULL; 32 for 16.
-- propolis:repairs RepairWindowTies
SELECT v, sum(v) OVER (PARTITION BY k ORDER BY d) FROM t;
-- A FLOAT, descending, and no partitions. Right: 2 for 8 and NULL; 5 for 4 and 16; 7 for 1 and 2.
-- propolis:fires RepairWindowTies
SELECT v, count(*) OVER (ORDER BY f DESC) FROM t;
-- A second key. Right: 2 for v = 1 and 2; 4 for 4; 16 for the others.
-- propolis:fires RepairWindowTies
SELECT v, max(v) OVER (ORDER BY d, k) FROM t;
-- An offset. Right: 3 for v = 1 and 2; 39 for 4 and 16; 8 for 8 and NULL.
-- propolis:fires RepairWindowTies
SELECT v, sum(v) OVER (ORDER BY d RANGE BETWEEN 1 PRECEDING AND CURRENT ROW) FROM t;
-- The frame starts at the ties, beside another order. Right: (47, 3) for v = 1 and 2; (44, 7) for 4; (44, 32) for 16; (8, 15) for 8 and NULL.
-- propolis:fires RepairWindowTies
SELECT v, sum(v) OVER (ORDER BY d RANGE BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING), sum(v) OVER (PARTITION BY k ORDER BY f) FROM t;
-- Keys that hold a NULL. Right: 2 for v = 1 and 2; 3 for 4 and 16; 5 for 8 and NULL.
-- propolis:fires RepairWindowTies
SELECT v, count(*) OVER (PARTITION BY CASE WHEN v < 3 THEN k END ORDER BY CASE WHEN d > 0 THEN d END) FROM t;
-- Beside a random value. Right: 2, 5 and 7.
-- propolis:fires RepairWindowTies
SELECT DISTINCT n FROM (SELECT count(*) OVER (ORDER BY d) AS n, rand() AS r FROM t) x WHERE r < 2;
-- propolis:fires RepairWindowTies
SELECT v, sum(v) OVER (ORDER BY d) FROM nothing;

-- An exact key, ROWS, a frame without CURRENT ROW, a rank, and a window that is in row mode already.
-- propolis:skips RepairWindowTies
SELECT k, sum(v) OVER (ORDER BY k) FROM t;
-- propolis:skips RepairWindowTies
SELECT v, sum(v) OVER (ORDER BY d RANGE BETWEEN 1 PRECEDING AND 1 FOLLOWING) FROM t;
-- propolis:skips RepairWindowTies
SELECT v, rank() OVER (ORDER BY d) FROM t;
-- propolis:skips RepairWindowTies
SELECT v, sum(v) OVER (ORDER BY d), ntile(1) OVER (ORDER BY d) FROM t;

-- Shared work gives one vectorized reducer two windows. Right: (1, 2, 3), (2, 2, 3), (4, 5, 39) and (8, 7, 47).
-- propolis:repairs RepairWindowTies
SELECT x.v, x.n, y.s
FROM (SELECT v, count(*) OVER (ORDER BY d) n FROM t) x JOIN (SELECT v, sum(v) OVER (ORDER BY d) s FROM t) y ON x.v = y.v WHERE x.v < 16;
