--! qt:dataset:a
-- SORT_QUERY_RESULTS
-- Fuzzer shape: ANYTHING
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
set propolis.force=true;
set propolis.rules.disabled=all;
set propolis.rules.enabled=DecodeOrcInBatches;
set hive.fetch.task.conversion=none;
set hive.compute.query.using.stats=false;

CREATE VIEW source AS
SELECT id, k, CAST(v AS SMALLINT) little, CAST(v / 8 AS DECIMAL(7, 2)) price, CAST(v / 3 AS DECIMAL(30, 12)) wide,
  CAST(v AS DOUBLE) / 4 ratio, date_add(DATE '1500-02-27', k) day, CAST(concat('é', k, ' ') AS CHAR(4)) code,
  CAST(concat(v, ' ') AS VARCHAR(5)) label, named_struct('x', v, 'y', CAST(k AS STRING)) point, array(k, v) list
FROM a;

CREATE TABLE plain STORED AS ORC AS SELECT * FROM source;
-- propolis:fires DecodeOrcInBatches
SELECT * FROM plain;
-- propolis:fires DecodeOrcInBatches
SELECT code, sum(price), sum(wide), min(day), count(label) FROM plain WHERE ratio > 0 OR k IS NULL GROUP BY code;

-- The files keep their old types, and lack the new column.
ALTER TABLE plain CHANGE little little BIGINT;
ALTER TABLE plain CHANGE price price DECIMAL(12, 3);
ALTER TABLE plain ADD COLUMNS (added STRING);
-- propolis:fires DecodeOrcInBatches
SELECT id, little, price, added FROM plain;

CREATE TABLE nothing (n INT) STORED AS ORC;
SELECT count(n) FROM nothing;

-- Deltas, deletes, a NULL partition, and a write that reads through our decoders.
CREATE TABLE acid (id INT, price DECIMAL(7, 2), code CHAR(4), day DATE) PARTITIONED BY (k INT)
STORED AS ORC TBLPROPERTIES ('transactional' = 'true');
-- propolis:fires DecodeOrcInBatches
INSERT INTO acid SELECT id, price, code, day, k FROM plain;
-- propolis:fires DecodeOrcInBatches
UPDATE acid SET price = price + 1 WHERE id > 2;
DELETE FROM acid WHERE id = 1;
-- propolis:fires DecodeOrcInBatches
SELECT * FROM acid;
