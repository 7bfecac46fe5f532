-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;

CREATE TABLE crop (id INT) PARTITIONED BY (site STRING, code CHAR(4), sold BOOLEAN, p INT) STORED AS ORC;
INSERT INTO crop VALUES (1, 'north', 'n', false, 1), (2, NULL, NULL, NULL, NULL), (2, NULL, NULL, NULL, NULL), (3, 'south', 's', true, 3);
CREATE TABLE unfilled (id INT) PARTITIONED BY (site STRING);

-- Right: 2, 2, in each of the three.
-- propolis:repairs RepairNullTextPartition
SELECT id FROM crop WHERE site IS NULL;
-- propolis:fires RepairNullTextPartition
SELECT id FROM crop WHERE code IS NULL AND sold IS NULL;
-- propolis:fires RepairNullTextPartition
SELECT id FROM crop WHERE coalesce(site, 'none') = 'none' AND rand() < 2;
-- Conditions that pruning does not settle. Right: 2, 2, 3, and then 1, 3.
-- propolis:fires RepairNullTextPartition
SELECT id FROM crop WHERE site IS NULL OR id = 3;
-- propolis:fires RepairNullTextPartition
SELECT id FROM crop WHERE site <> 'north' OR id = 1;
-- Two scans that share their work. Right: (2, 2), (3, 1), and 1 with 1.
-- propolis:fires RepairNullTextPartition
SELECT id, count(*) FROM crop WHERE site IS NULL OR id = 3 GROUP BY id
UNION ALL SELECT max(id), count(*) FROM crop WHERE site = 'north' OR id = 4;
-- A multi-insert. Right: 2, 2 in lost, and 1, 3 in found.
CREATE TABLE lost (id INT);
CREATE TABLE found (id INT);
-- propolis:fires RepairNullTextPartition
FROM crop INSERT INTO lost SELECT id WHERE site IS NULL INSERT INTO found SELECT id WHERE site IS NOT NULL;
SELECT * FROM lost;
SELECT * FROM found;
-- Right: 2, 2.
set hive.cbo.enable=false;
-- propolis:fires RepairNullTextPartition
SELECT id FROM crop WHERE site IS NULL;
set hive.cbo.enable=true;

-- A test that spells out the name finds it, and the value is shown as Hive shows it.
-- propolis:skips RepairNullTextPartition
SELECT id, site FROM crop WHERE site = '__HIVE_DEFAULT_PARTITION__';
-- propolis:skips RepairNullTextPartition
SELECT id FROM crop WHERE site LIKE '%HIVE%';
-- A number, another column, and scans that do not read such a partition.
-- propolis:skips RepairNullTextPartition
SELECT id FROM crop WHERE p IS NULL;
-- propolis:skips RepairNullTextPartition
SELECT id FROM crop WHERE id = 2;
-- propolis:skips RepairNullTextPartition
SELECT id FROM crop WHERE site IS NOT NULL;
-- propolis:skips RepairNullTextPartition
SELECT id FROM unfilled WHERE site IS NULL;
