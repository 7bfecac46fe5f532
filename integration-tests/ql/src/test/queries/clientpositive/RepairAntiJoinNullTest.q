--! qt:dataset:a,b
-- SORT_QUERY_RESULTS
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;
set hive.exec.check.crossproducts=false;

-- propolis:fires RepairAntiJoinNullTest
EXPLAIN CBO SELECT a.id FROM a LEFT JOIN b ON a.id = b.id WHERE b.v IS NULL;

-- The condition lets a NULL key match.
-- propolis:fires RepairAntiJoinNullTest
SELECT a.id FROM a LEFT JOIN b ON a.k <=> b.k WHERE b.k IS NULL;
-- propolis:fires RepairAntiJoinNullTest
SELECT a.id FROM a LEFT JOIN b ON a.k = b.k OR a.v = b.v WHERE b.k IS NULL;
-- Arithmetic can give NULL for a value.
SELECT a.id FROM a LEFT JOIN b ON a.id = b.id WHERE b.id % (b.id - 1) IS NULL;
-- An expression reads both sides.
-- propolis:fires RepairAntiJoinNullTest
SELECT a.id, a.v + b.v FROM a LEFT JOIN b ON a.id = b.id WHERE b.id IS NULL;
-- propolis:fires RepairAntiJoinNullTest
SELECT a.id FROM a LEFT JOIN b ON a.id = b.id WHERE b.id IS NULL AND (a.k = 3 OR b.v = 1);

-- These stay anti joins.
-- propolis:skips RepairAntiJoinNullTest
EXPLAIN CBO SELECT a.id FROM a LEFT JOIN b ON a.id = b.id WHERE b.id IS NULL AND b.v IS NULL AND a.k > 1;
-- propolis:skips RepairAntiJoinNullTest
EXPLAIN CBO SELECT a.id FROM a LEFT JOIN b ON a.id = b.id AND b.v > 5 WHERE b.v IS NULL;
-- propolis:skips RepairAntiJoinNullTest
EXPLAIN CBO SELECT id FROM a WHERE NOT EXISTS (SELECT 1 FROM b WHERE b.k = a.k AND b.v <> a.v);
