-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=RepairReaderFilter;
set hive.stats.autogather=false;
set hive.stats.column.autogather=false;
set hive.optimize.index.filter=true;
set hive.exec.orc.split.strategy=ETL;
set hive.fetch.task.conversion=none;

-- Each INSERT writes a file. One starts with NaN, one ends with it, and one has -0.0 for its greatest value.
CREATE TABLE t (id INT, d DOUBLE, f FLOAT) STORED AS ORC TBLPROPERTIES ('orc.bloom.filter.columns' = 'd');
INSERT INTO t SELECT 10 + i, x, x FROM (SELECT posexplode(array('NaN', '2')) AS (i, x)) p;
INSERT INTO t SELECT 20 + i, x, x FROM (SELECT posexplode(array('1', NULL, 'NaN')) AS (i, x)) p;
INSERT INTO t SELECT 30 + i, x, x FROM (SELECT posexplode(array('-3', '-0.0')) AS (i, x)) p;
set hive.vectorized.execution.enabled=false;

-- Right: 10 and 22.
-- propolis:repairs RepairReaderFilter
SELECT id FROM t WHERE d > 5;
-- Right: 11, 20, 30 and 31.
-- propolis:repairs RepairReaderFilter
SELECT id FROM t WHERE f < 5;
-- Right: 31, here and twice below.
-- propolis:repairs RepairReaderFilter
SELECT id FROM t WHERE d = 0;
-- propolis:repairs RepairReaderFilter
SELECT id FROM t WHERE 0 <= f AND id > 25;
-- propolis:repairs RepairReaderFilter
SELECT id FROM t WHERE d BETWEEN 0 AND 0.5 OR f IN (0, 9);

-- The server fetches these by itself. Right: 10 and 22, twice.
CREATE TABLE parted (id INT, d DOUBLE) PARTITIONED BY (p INT) STORED AS ORC;
INSERT INTO parted SELECT id, d, id DIV 10 FROM t;
set hive.fetch.task.conversion=more;
-- propolis:repairs RepairReaderFilter
SELECT id FROM t WHERE d > 5;
-- propolis:repairs RepairReaderFilter
SELECT id FROM parted WHERE d > 5;

-- Parquet's row reader tests each record.
CREATE TABLE ledger STORED AS PARQUET AS SELECT id, d, concat('a', id) code, concat('a', id) padded FROM t;
ALTER TABLE ledger CHANGE code code VARCHAR(2);
ALTER TABLE ledger CHANGE padded padded CHAR(2);
-- Right: all but 21 and 30.
-- propolis:repairs RepairReaderFilter
SELECT id FROM ledger WHERE d >= 0;
-- Right: 10 and 11.
-- propolis:repairs RepairReaderFilter
SELECT id FROM ledger WHERE code = CAST('a1' AS VARCHAR(2));
-- Right: 10, 11, 30 and 31.
-- propolis:repairs RepairReaderFilter
SELECT id FROM ledger WHERE padded IN ('a1', 'a3');
-- propolis:fires RepairReaderFilter
SELECT id FROM ledger WHERE padded <> 'a2';
-- Right: 10, 11 and 20 to 22.
-- propolis:repairs RepairReaderFilter
SELECT id FROM ledger WHERE padded <= 'a2';

-- A transactional table, vectorized. Right: 2.
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
set hive.vectorized.execution.enabled=true;
set hive.fetch.task.conversion=none;
CREATE TABLE acid (id INT, d DOUBLE) STORED AS ORC TBLPROPERTIES ('transactional' = 'true');
INSERT OVERWRITE TABLE acid SELECT i, x FROM (SELECT posexplode(array('NaN', '2', '3')) AS (i, x)) p;
-- propolis:fires RepairReaderFilter
DELETE FROM acid WHERE d < 2.5;
-- propolis:fires RepairReaderFilter
SELECT id FROM acid WHERE d < 5;
DROP TABLE acid;
