-- SORT_QUERY_RESULTS
-- Fuzzer shape: NULL_PARTITION
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;

CREATE TABLE parted (id INT, k INT) PARTITIONED BY (p INT) STORED AS ORC;
INSERT INTO parted VALUES (1, 1, NULL), (2, 2, 3), (3, 3, 4), (3, 3, 4);
CREATE TABLE unfilled (id INT) PARTITIONED BY (p INT);

-- Right: 1, 3, 3, in each of the three.
-- propolis:repairs RepairNullPartition
SELECT id FROM parted WHERE (p = 3) IS NOT TRUE;
-- propolis:fires RepairNullPartition
SELECT id FROM parted WHERE (p > 3) IS NOT FALSE AND k > 0;
-- propolis:fires RepairNullPartition
SELECT id FROM parted WHERE (p IN (3, 5)) IS NOT TRUE;
-- propolis:fires RepairNullPartition
SELECT id FROM unfilled WHERE (p = 3) IS NOT TRUE;
-- One test inside another. Right: 1, 3, 3, and then 1, 2.
-- propolis:fires RepairNullPartition
SELECT id FROM parted WHERE ((p = 4) IS NOT FALSE AND p = 3 OR p = 3) IS NOT TRUE;
-- propolis:fires RepairNullPartition
SELECT id FROM parted WHERE ((p = 3) IS NOT TRUE AND p < 4 OR p < 4) IS NOT FALSE;

-- A test that prunes nothing: of another column, or one that is not deterministic.
-- propolis:skips RepairNullPartition
SELECT id FROM parted WHERE (p = k) IS NOT TRUE;
-- propolis:skips RepairNullPartition
SELECT id FROM parted WHERE (p + rand() < 0) IS NOT TRUE;
