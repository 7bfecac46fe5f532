-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=RepairSharedBloomFilter;
set hive.auto.convert.join=false;
set hive.tez.dynamic.semijoin.reduction=true;
set hive.tez.bigtable.minsize.semijoin.reduction=1000;
set hive.tez.dynamic.semijoin.reduction.threshold=-999999999999;
set hive.tez.min.bloom.filter.entries=1;
set hive.exec.reducers.max=1;
set hive.disable.unsafe.external.table.operations=false;

CREATE TABLE transfers (payer INT, payee INT) STORED AS ORC;
CREATE TABLE suspects (payer INT, payee INT) STORED AS ORC;
CREATE TABLE watched (id INT, why STRING) STORED AS ORC;
INSERT INTO transfers VALUES (3, 103), (3, 103), (7, 107), (3, NULL), (NULL, 107), (5, 105), (107, 3), (NULL, NULL);
INSERT INTO watched VALUES (3, 'x'), (107, 'x'), (5, 'y'), (NULL, 'x');
ALTER TABLE transfers UPDATE STATISTICS SET ('numRows' = '1000000');
CREATE VIEW flagged AS SELECT id FROM watched WHERE why = 'x';

-- Stock Hive fails. Right: each transfer that has 3 or 107, and (107, 3) twice.
-- propolis:repairs RepairSharedBloomFilter
SELECT payer, payee FROM transfers JOIN flagged ON payer = id UNION ALL SELECT payer, payee FROM transfers JOIN flagged ON payee = id;

-- A rewrite leads to the same two scans. Right: the same rows.
set propolis.rules.enabled=RepairSharedBloomFilter,SplitDisjunctiveJoin;
set propolis.force=true;
-- propolis:fires SplitDisjunctiveJoin, RepairSharedBloomFilter
SELECT payer, payee FROM transfers JOIN flagged ON payer = id OR payee = id;

-- Both filters test one column.
-- propolis:skips RepairSharedBloomFilter
SELECT payer, payee FROM transfers JOIN flagged ON payer = id UNION ALL SELECT payee, payer FROM transfers JOIN flagged ON payer = id;

-- Under a write. Right: the rows of the first query.
-- propolis:fires RepairSharedBloomFilter
INSERT OVERWRITE TABLE suspects
SELECT payer, payee FROM transfers JOIN flagged ON payer = id UNION ALL SELECT payer, payee FROM transfers JOIN flagged ON payee = id;
SELECT * FROM suspects;

-- Nobody is watched. Right: no rows.
TRUNCATE TABLE watched;
SELECT payer, payee FROM transfers JOIN flagged ON payer = id UNION ALL SELECT payer, payee FROM transfers JOIN flagged ON payee = id;

DROP TABLE suspects;
DROP VIEW flagged;
DROP TABLE watched;
DROP TABLE transfers;
