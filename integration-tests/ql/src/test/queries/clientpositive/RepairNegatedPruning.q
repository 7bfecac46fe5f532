-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;

CREATE TABLE parted (id INT, k INT) PARTITIONED BY (p INT) STORED AS ORC;
INSERT INTO parted VALUES (1, 1, NULL), (2, 2, 3), (3, 3, 3), (4, NULL, 4), (4, NULL, 4);
CREATE TABLE unfilled (id INT, k INT) PARTITIONED BY (p INT);

-- An empty range. Right: every row.
-- propolis:repairs RepairNegatedPruning
SELECT id FROM parted WHERE (p BETWEEN 2 AND -1) IS NOT TRUE;

-- Another column. Right: 1, 3, 4, 4, both times.
-- propolis:fires RepairNegatedPruning
SELECT id FROM parted WHERE (p = 3 AND k = 2) IS NOT TRUE;
-- propolis:fires RepairNegatedPruning
SELECT id FROM parted WHERE abs(if(p = 3 AND k = 2, 0, 1)) = 1;
-- Right: 4, 4.
-- propolis:fires RepairNegatedPruning
SELECT id FROM parted WHERE (p = 4 AND k = 2) IS NULL;
SELECT id FROM unfilled WHERE (p = 3 AND k = 2) IS NOT TRUE;

-- The condition beside it still prunes: only p=3 is read. Right: 3.
-- propolis:fires RepairNegatedPruning
CREATE TABLE kept AS SELECT id FROM parted WHERE p < 4 AND (p = 3 AND k = 2) IS NOT TRUE;
SELECT * FROM kept;

-- Nothing turns the AND round, or the pruner can evaluate all of it.
-- propolis:skips RepairNegatedPruning
SELECT id FROM parted WHERE (p = 3 AND k = 2) OR p = 4;
-- propolis:skips RepairNegatedPruning
SELECT id FROM parted WHERE abs(if(p > 1 AND p < 4, 0, 1)) = 0;

-- Right: 1, 3, 4, 4, and then 1, 3.
set hive.cbo.enable=false;
SELECT id FROM parted WHERE (p = 3 AND k = 2) IS NOT TRUE;
SELECT id FROM parted WHERE NOT (p = 3 AND k = 2) AND id < 4;
