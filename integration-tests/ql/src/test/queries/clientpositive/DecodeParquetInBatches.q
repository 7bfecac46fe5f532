--! qt:dataset:a
-- SORT_QUERY_RESULTS
-- Fuzzer shape: ANYTHING
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.force=true;
set propolis.rules.disabled=all;
set propolis.rules.enabled=DecodeParquetInBatches;
set hive.fetch.task.conversion=none;
set hive.compute.query.using.stats=false;

CREATE VIEW source AS
SELECT id, k, CAST(v AS SMALLINT) little, CAST(v / 8 AS DECIMAL(7, 2)) price, CAST(v / 3 AS DECIMAL(30, 12)) wide,
  CAST(v AS DOUBLE) / 4 ratio, date_add(DATE '1500-02-27', k) day, CAST(concat('é', k, ' ') AS CHAR(4)) code,
  CAST(concat(v, ' ') AS VARCHAR(5)) label, v > 10 flag, CAST(concat('1880-06-01 01:02:0', k) AS TIMESTAMP) ts
FROM a;

CREATE TABLE plain STORED AS PARQUET AS SELECT * FROM source;
-- propolis:fires DecodeParquetInBatches
SELECT * FROM plain;
-- propolis:fires DecodeParquetInBatches
SELECT code, sum(price), sum(wide), min(day), count(label) FROM plain WHERE ratio > 0 OR k IS NULL GROUP BY code;
-- propolis:fires DecodeParquetInBatches
SELECT count(*) FROM plain;

-- One task reads files with the old types, which lack a column, and files with the new ones.
ALTER TABLE plain CHANGE little little BIGINT;
ALTER TABLE plain CHANGE price price DECIMAL(12, 3);
ALTER TABLE plain CHANGE label label VARCHAR(1);
ALTER TABLE plain ADD COLUMNS (added STRING);
-- propolis:fires DecodeParquetInBatches
INSERT INTO plain SELECT id + 10, k, little, price + 0.001, wide, ratio, day, code, label, flag, ts, 'new' FROM plain;
-- propolis:fires DecodeParquetInBatches
SELECT id, little, price, label, added FROM plain;

CREATE TABLE nothing (n INT) STORED AS PARQUET;
SELECT count(n) FROM nothing;

-- A NULL partition, and a scan of nothing but the partition's column.
CREATE TABLE parted (id INT, price DECIMAL(7, 2), code CHAR(4)) PARTITIONED BY (k INT) STORED AS PARQUET;
INSERT INTO parted SELECT id, price, code, k FROM source;
-- propolis:fires DecodeParquetInBatches
SELECT * FROM parted;
-- propolis:fires DecodeParquetInBatches
SELECT k, count(*) FROM parted GROUP BY k;
