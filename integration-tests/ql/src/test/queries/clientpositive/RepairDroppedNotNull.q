--! qt:dataset:a,b,e
-- SORT_QUERY_RESULTS
-- Fuzzer shape: NOT_NULL_BESIDE_COMPARISON
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;
set hive.exec.check.crossproducts=false;
-- The fault needs a Tez job.
set hive.fetch.task.conversion=none;

CREATE TABLE pairs (id INT, x INT, y INT, big BIGINT) STORED AS ORC;
INSERT INTO pairs VALUES (1, 7, 7, 7), (1, 7, 7, 7), (2, NULL, NULL, NULL), (3, NULL, 1, 1), (4, 1, NULL, NULL);

-- Right: 1, 1, in each of the four.
-- propolis:repairs RepairDroppedNotNull
SELECT id FROM pairs WHERE x IS NOT NULL AND x <=> y;
-- propolis:fires RepairDroppedNotNull
SELECT id FROM pairs WHERE x IS NOT NULL AND x <=> big;
-- propolis:fires RepairDroppedNotNull
SELECT id FROM pairs WHERE id = 9 OR (x IS NOT NULL AND rand() < 2 AND x <=> y);
-- The test that a join derives from its key.
-- propolis:fires RepairDroppedNotNull
SELECT id FROM pairs p WHERE x <=> y AND EXISTS (SELECT 1 FROM b WHERE b.id <= p.x);

-- In the condition of an outer join, where Hive computes the test below the join. Right: (1, 1) twice, and 2, 3 and 4 with NULL.
SELECT p.id, b.id FROM pairs p LEFT JOIN b ON p.id = b.id AND (b.v = 10 OR (p.x IS NOT NULL AND p.x <=> b.v));

-- As a value. Right for 3: false, in each of the three.
-- propolis:fires RepairDroppedNotNull
SELECT id, v IS NOT NULL AND v > k FROM a;
-- propolis:fires RepairDroppedNotNull
SELECT id, coalesce(v, 0) > 16 FROM a;
-- propolis:fires RepairDroppedNotNull
SELECT id, id > 9 OR coalesce(v, 0) >= 20 FROM a;
-- As a key. Right: (false, 2), (true, 3).
-- propolis:fires RepairDroppedNotNull
SELECT coalesce(v, 0) > 16, count(*) FROM a GROUP BY coalesce(v, 0) > 16;
-- Under a test for NULL. Right: 4 alone.
-- propolis:fires RepairDroppedNotNull
SELECT id FROM a WHERE (v IS NOT NULL AND v > k) IS NULL;
-- propolis:fires RepairDroppedNotNull
SELECT id, v IS NOT NULL AND v > k FROM e;

-- In a condition, NULL is as good as false.
-- propolis:skips RepairDroppedNotNull
SELECT id FROM a WHERE id = 1 OR (v IS NOT NULL AND v > k);
-- propolis:skips RepairDroppedNotNull
SELECT id, CASE WHEN v IS NOT NULL AND v > k THEN 1 ELSE 0 END FROM a;
-- Hive drops the test neither beside <>, nor beside a comparison of other columns.
-- propolis:skips RepairDroppedNotNull
SELECT id, v IS NOT NULL AND v <> k, v IS NOT NULL AND id > k FROM a;

DROP TABLE pairs;
