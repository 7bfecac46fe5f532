--! qt:dataset:a
-- SORT_QUERY_RESULTS
-- Fuzzer shape: NESTED_FIELDS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.force=true;
set propolis.rules.disabled=all;
set propolis.rules.enabled=ReadNestedParquet,ExplodeInBatches,RepairParquetNesting;
set hive.fetch.task.conversion=none;
set hive.stats.autogather=false;

CREATE TABLE source STORED AS ORC AS
SELECT id,
  CASE id WHEN 1 THEN array(1, 2) WHEN 2 THEN array(v + k, CAST(NULL AS INT), 3) WHEN 3 THEN array(v, v) WHEN 4 THEN array_remove(array(id), 4) END list,
  CASE WHEN id < 4 THEN map('a', v) END pairs,
  CASE WHEN id < 5 THEN named_struct('x', v, 'y', k + v) END point,
  CASE WHEN id <> 2 THEN named_struct('geo', named_struct('cc', CAST(k AS STRING), 'price', CAST(v / 8 AS DECIMAL(7, 2))),
    'visits', array(named_struct('day', date_add(DATE '1500-02-27', k), 'ts', CAST(concat('1880-06-01 01:02:0', k, '.5') AS TIMESTAMP)))) END host
FROM a;

-- Stock Hive reads this one vectorized, and loses NULLs. Right: the same rows twice.
CREATE TABLE shallow STORED AS PARQUET AS SELECT id, list, pairs, point FROM source;
SELECT id, list, pairs, point FROM source;
-- propolis:fires ReadNestedParquet, RepairParquetNesting
SELECT * FROM shallow;
EXPLAIN VECTORIZATION ONLY SUMMARY SELECT * FROM shallow;
-- propolis:fires ReadNestedParquet
SELECT sum(point.y) FROM shallow;
-- propolis:fires ReadNestedParquet, ExplodeInBatches
SELECT id, x FROM shallow LATERAL VIEW OUTER explode(list) l AS x;

-- Stock Hive reads this one in row mode, whichever columns are read.
CREATE TABLE deep (id INT, list ARRAY<INT>, host STRUCT<geo:STRUCT<cc:STRING, price:DECIMAL(7, 2)>, visits:ARRAY<STRUCT<day:DATE, ts:TIMESTAMP>>>)
PARTITIONED BY (p STRING) STORED AS PARQUET;
INSERT INTO deep PARTITION (p = 'x') SELECT id, list, host FROM source;
INSERT INTO deep PARTITION (p = 'y') SELECT id + 10, list, host FROM source WHERE id < 3;
-- propolis:fires ReadNestedParquet
SELECT * FROM deep;
-- propolis:fires ReadNestedParquet
SELECT p, count(*) FROM deep GROUP BY p;
-- propolis:fires ReadNestedParquet
SELECT id, p, host.geo.price, host.visits[0].ts FROM deep WHERE id > 10;
-- propolis:fires ReadNestedParquet
SELECT id, host.geo FROM deep WHERE host.geo.cc = '1';
-- propolis:fires ReadNestedParquet
SELECT id, day FROM deep LATERAL VIEW inline(host.visits) v AS day, ts WHERE p = 'y';
EXPLAIN VECTORIZATION ONLY SUMMARY SELECT id FROM deep;

-- A new column and a new field, one of them in a partition of another format.
ALTER TABLE deep ADD COLUMNS (added MAP<STRING, ARRAY<INT>>) CASCADE;
ALTER TABLE deep SET FILEFORMAT SEQUENCEFILE;
INSERT INTO deep PARTITION (p = 'z') SELECT id + 20, list, host, map('k', list) FROM source WHERE id = 1;
-- propolis:fires ReadNestedParquet
SELECT id, list, added FROM deep WHERE id IN (2, 21);
set metaconf:hive.metastore.disallow.incompatible.col.type.changes=false;
ALTER TABLE shallow CHANGE point point STRUCT<z:ARRAY<INT>, y:BIGINT, x:INT>;
set metaconf:hive.metastore.disallow.incompatible.col.type.changes=true;
-- propolis:fires ReadNestedParquet
SELECT id, point FROM shallow;
-- propolis:fires ReadNestedParquet
SELECT id, point.z, point.y FROM shallow;

-- Columns that are found by position.
CREATE TABLE renamed STORED AS PARQUET AS SELECT id, list, host FROM source;
ALTER TABLE renamed CHANGE list numbers ARRAY<INT>;
-- propolis:fires ReadNestedParquet
SELECT id, numbers FROM renamed;
ALTER TABLE renamed SET TBLPROPERTIES ('parquet.column.index.access'='true');
-- propolis:fires ReadNestedParquet
SELECT id, numbers FROM renamed;
set parquet.column.index.access=true;
-- propolis:fires ReadNestedParquet
SELECT id, numbers, host.geo.cc FROM renamed;

-- A value within a row group's bounds, which its dictionary lacks. Right: no row, then 40 and 40.
set parquet.column.index.access=false;
CREATE TABLE repeats STORED AS PARQUET AS SELECT i % 2 * 4 n, array(i) list FROM (SELECT posexplode(split(space(79), ' ')) AS (i, x)) t;
-- propolis:fires ReadNestedParquet
SELECT list FROM repeats WHERE n = 2;
-- propolis:fires ReadNestedParquet
SELECT count(*), sum(size(list)) FROM repeats WHERE n = 4;
