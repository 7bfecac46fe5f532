--! qt:dataset:a,e
-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;

CREATE TABLE calls (day STRING, k INT, ms INT, bytes INT) STORED AS ORC;
INSERT INTO calls VALUES
  ('d1', 1, 10, 700), ('d1', 1, 20, 800), ('d1', 1, 20, 900), ('d1', 1, 50, NULL),
  ('d1', 2, NULL, 600), ('d1', NULL, 5, 500), ('d2', 1, 99, 400);

-- The filter makes a key constant, and its column is pruned. Right: (1, 20), (2, NULL), (NULL, 5).
-- propolis:repairs RepairWithinGroup
SELECT k, percentile_disc(0.5) WITHIN GROUP (ORDER BY ms), sum(bytes) FROM calls WHERE day = 'd1' GROUP BY day, k;
EXPLAIN CBO
SELECT k, percentile_disc(0.5) WITHIN GROUP (ORDER BY ms), sum(bytes) FROM calls WHERE day = 'd1' GROUP BY day, k;
-- The sort key is the last column. Right: (1, 27.5), (2, NULL), (NULL, 5).
-- propolis:fires RepairWithinGroup
SELECT k, percentile_cont(0.25) WITHIN GROUP (ORDER BY ms DESC) FROM calls WHERE day = 'd1' GROUP BY day, k;
-- Two sort keys, under a write. Right: (1, 20, 800), (2, NULL, 600), (NULL, 5, 500).
-- propolis:fires RepairWithinGroup
CREATE TABLE medians AS
SELECT k, percentile_disc(0.5) WITHIN GROUP (ORDER BY ms) ms, percentile_disc(0.5) WITHIN GROUP (ORDER BY bytes) bytes
FROM calls WHERE day = 'd1' GROUP BY day, k;
SELECT * FROM medians;
-- A literal key, beside rand(). Right: (1, 20), (2, NULL), (NULL, 5).
-- propolis:fires RepairWithinGroup
SELECT k, percentile_disc(0.5) WITHIN GROUP (ORDER BY if(rand() < 2, ms, 0)), sum(bytes) FROM calls GROUP BY k, 'all';
-- Above a join. Right: (1, 20), (2, 20), (3, NULL).
-- propolis:fires RepairWithinGroup
SELECT a.id, percentile_disc(0.5) WITHIN GROUP (ORDER BY ms), max(bytes) FROM calls JOIN a ON a.k = calls.k
WHERE day = 'd1' GROUP BY day, a.id;
-- In a subquery. Right: 2.
-- propolis:fires RepairWithinGroup
SELECT id FROM a WHERE v IN (
  SELECT percentile_disc(0.5) WITHIN GROUP (ORDER BY ms) FROM calls WHERE day = 'd1' GROUP BY day, k HAVING max(bytes) > 0);
-- propolis:fires RepairWithinGroup
SELECT k, percentile_disc(0.5) WITHIN GROUP (ORDER BY v) FROM e WHERE id = 1 GROUP BY id, k;

-- No column is pruned, or there is no sort key.
-- propolis:skips RepairWithinGroup
SELECT k, percentile_disc(0.5) WITHIN GROUP (ORDER BY ms), sum(bytes) FROM calls GROUP BY day, k;
-- propolis:skips RepairWithinGroup
SELECT k, percentile(ms, 0.5), sum(bytes) FROM calls WHERE day = 'd1' GROUP BY day, k;
-- Under a rollup, Hive drops a function and leaves its column. Right: (1, 20), (2, NULL), (NULL, 5), and 20 in the total.
-- propolis:skips RepairWithinGroup
SELECT k, median FROM (
  SELECT k, sum(bytes) bytes, percentile_disc(0.5) WITHIN GROUP (ORDER BY ms) median FROM calls WHERE day = 'd1' GROUP BY ROLLUP (k)) r;
