--! qt:dataset:a
-- SORT_QUERY_RESULTS
-- Fuzzer shape: LATERAL_VIEW
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=RepairParquetNesting;
set hive.fetch.task.conversion=none;

CREATE TABLE source (id INT, list ARRAY<INT>, pairs MAP<STRING, INT>, point STRUCT<x:INT, y:INT>) STORED AS ORC;
INSERT INTO source
SELECT id,
  CASE id WHEN 1 THEN array(1, 2) WHEN 2 THEN array(v + k, CAST(NULL AS INT), 3) WHEN 3 THEN array(v, v) WHEN 4 THEN array_remove(array(id), 4) END,
  CASE id WHEN 1 THEN map('a', 1) WHEN 3 THEN map('a', v) END,
  CASE id WHEN 1 THEN named_struct('x', 1, 'y', 2) WHEN 3 THEN named_struct('x', v, 'y', v) WHEN 4 THEN named_struct('x', k, 'y', v) END
FROM a;
CREATE TABLE nested STORED AS PARQUET AS SELECT * FROM source;
CREATE TABLE nothing LIKE nested;

-- Right: the same rows twice.
-- propolis:skips RepairParquetNesting
SELECT * FROM source;
-- propolis:repairs RepairParquetNesting
SELECT * FROM nested;

-- One partition in Parquet, with every row twice, under an INSERT and beside rand(). Right: the sizes 2, 3, 2, 0 and -1, three times each.
CREATE TABLE mixed (id INT, list ARRAY<INT>) PARTITIONED BY (p INT) STORED AS SEQUENCEFILE;
INSERT INTO mixed PARTITION (p = 1) SELECT id, list FROM source;
ALTER TABLE mixed SET FILEFORMAT PARQUET;
INSERT INTO mixed PARTITION (p = 2) SELECT id, list FROM source LATERAL VIEW explode(array(1, 2)) twice AS n;
CREATE TABLE sizes (id INT, n INT);
-- propolis:fires RepairParquetNesting
INSERT INTO sizes SELECT id, size(list) FROM mixed WHERE rand() < 2;
SELECT id, n, count(*) FROM sizes GROUP BY id, n;
SELECT * FROM nothing;

-- No nested column is read, no partition in Parquet is, or nothing is vectorized.
-- propolis:skips RepairParquetNesting
EXPLAIN CBO SELECT sum(id) FROM nested;
-- propolis:skips RepairParquetNesting
EXPLAIN CBO SELECT list FROM mixed WHERE p = 1;
set hive.vectorized.execution.enabled=false;
-- propolis:skips RepairParquetNesting
EXPLAIN CBO SELECT list FROM nested;
set hive.vectorized.execution.enabled=true;

-- Stock Hive has zeros for NULLs, and no empty array or NULL map.
set propolis.mode=off;
SELECT * FROM nested;
