--! qt:dataset:a,b,e
-- SORT_QUERY_RESULTS
-- Fuzzer shape: ANYTHING
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;
set hive.exec.check.crossproducts=false;
set hive.vectorized.execution.enabled=true;

-- Keys against the order of the columns. Right: each row of a, with its id as the sum.
-- propolis:repairs RepairVectorizedWindow
SELECT k, v, sum(id) OVER (PARTITION BY v, k ORDER BY id) FROM a;
-- propolis:fires RepairVectorizedWindow
SELECT k, v, sum(id) OVER (PARTITION BY v, k ORDER BY id) FROM e;

-- A key after one that is ordered by, and after a computed one.
-- propolis:fires RepairVectorizedWindow
SELECT k, v, count(*) OVER (PARTITION BY k, v ORDER BY k) FROM a;
-- propolis:fires RepairVectorizedWindow
SELECT id, v, count(*) OVER (PARTITION BY k + 1, v ORDER BY id) FROM a;

-- A function of its own partition key. Right: k twice.
-- propolis:fires RepairVectorizedWindow
SELECT k, avg(k) OVER (PARTITION BY k ORDER BY id DESC ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING) FROM a;

-- A nested argument. Right: 62 for 1 and 2, then NULL, 81, 101.
-- propolis:fires RepairVectorizedWindow
SELECT id, sum(v * 2 + 1) OVER (PARTITION BY k) FROM a;

-- Over a join, and beside a ranking function that keeps sharing the window.
-- propolis:fires RepairVectorizedWindow
SELECT a.k, b.v, max(a.id) OVER w, rank() OVER w FROM a JOIN b ON a.k = b.k WINDOW w AS (PARTITION BY b.v, a.k ORDER BY a.id);

-- An argument is still computed once for each row.
-- propolis:fires RepairVectorizedWindow
SELECT id, sum(CAST(v + rand() / 2 AS INT)) OVER (PARTITION BY k) FROM a;

-- Keys in order, keys that are all ordered by, and a ranking function alone.
-- propolis:skips RepairVectorizedWindow
SELECT k, v, sum(id) OVER (PARTITION BY k, v ORDER BY id) FROM a;
-- propolis:skips RepairVectorizedWindow
SELECT k, v, sum(k) OVER (PARTITION BY v, k) FROM a;
-- propolis:skips RepairVectorizedWindow
SELECT k, v, rank() OVER (PARTITION BY v, k ORDER BY id) FROM a;

-- A function of a partition key, ordered by an expression. Right: the last column equals the first.
-- propolis:fires RepairVectorizedWindow
SELECT v, k, id, max(v) OVER (PARTITION BY v, k ORDER BY id + id) FROM a;
