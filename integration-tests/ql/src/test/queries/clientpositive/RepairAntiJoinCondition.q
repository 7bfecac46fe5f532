--! qt:dataset:a,b
-- SORT_QUERY_RESULTS
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;
set hive.exec.check.crossproducts=false;

-- propolis:fires RepairAntiJoinCondition
EXPLAIN CBO SELECT a.id FROM a LEFT JOIN b ON a.id = b.id AND a.k = a.id WHERE b.id IS NULL;
-- propolis:fires RepairAntiJoinCondition
SELECT id FROM a WHERE NOT EXISTS (SELECT 1 FROM b WHERE a.id = b.id AND a.k IS NULL);
-- The right key is a constant, which leaves a comparison of the left key alone.
-- propolis:fires RepairAntiJoinCondition
SELECT a.id FROM a LEFT JOIN (SELECT k FROM b WHERE k = 2) c ON a.k = c.k WHERE c.k IS NULL;

-- propolis:skips RepairAntiJoinCondition
EXPLAIN CBO SELECT a.id FROM a LEFT JOIN b ON a.id = b.id AND b.k = 1 WHERE b.id IS NULL;
