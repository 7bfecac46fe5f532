--! qt:dataset:a,b,e
-- Fuzzer shape: ANYTHING
set propolis.force=true;
set propolis.rules.disabled=all;
set propolis.rules.enabled=SortInBuckets;
set mapreduce.job.reduces=-1;

-- NULLs and duplicates in both directions, a union, and no rows.
-- propolis:fires SortInBuckets
SELECT id, k, map('v', v) FROM a ORDER BY k DESC, CAST(v AS STRING) NULLS FIRST;
-- propolis:fires SortInBuckets
SELECT k, v / 8 d FROM (SELECT k, v FROM a UNION ALL SELECT k, v FROM b) u ORDER BY k NULLS FIRST, d DESC NULLS LAST;
-- propolis:fires SortInBuckets
SELECT * FROM e ORDER BY k;

-- Each row is in the file and at the place where Hive's own shuffle puts it.
CREATE TABLE numbers STORED AS ORC AS
SELECT i, if(i % 11 = 0, NULL, concat('s', i % 7)) s, CAST(i % 5 / 4 AS DECIMAL(5, 2)) d FROM (SELECT posexplode(split(space(299), ' ')) AS (i, x)) t;
CREATE TABLE written (i INT, s STRING, d DECIMAL(5, 2)) PARTITIONED BY (way STRING, by_us BOOLEAN) STORED AS TEXTFILE;
set hive.exec.reducers.bytes.per.reducer=1;
set hive.exec.reducers.max=3;
-- propolis:fires SortInBuckets
INSERT INTO written PARTITION (way = 'values', by_us = true) SELECT * FROM numbers DISTRIBUTE BY s, d SORT BY i DESC;
-- propolis:fires SortInBuckets
INSERT INTO written PARTITION (way = 'unsorted', by_us = true) SELECT * FROM numbers DISTRIBUTE BY i % 4;
-- propolis:fires SortInBuckets
INSERT INTO written PARTITION (way = 'bytes', by_us = true) SELECT * FROM numbers CLUSTER BY s, d, i;
-- propolis:fires SortInBuckets
INSERT INTO written PARTITION (way = 'random', by_us = true) SELECT * FROM numbers SORT BY i;
set propolis.mode=off;
INSERT INTO written PARTITION (way = 'values', by_us = false) SELECT * FROM numbers DISTRIBUTE BY s, d SORT BY i DESC;
INSERT INTO written PARTITION (way = 'unsorted', by_us = false) SELECT * FROM numbers DISTRIBUTE BY i % 4;
INSERT INTO written PARTITION (way = 'bytes', by_us = false) SELECT * FROM numbers CLUSTER BY s, d, i;
INSERT INTO written PARTITION (way = 'random', by_us = false) SELECT * FROM numbers SORT BY i;
-- Right: 300 rows for each way, each of which is there twice. An unsorted file has no order.
SELECT way, count(*), min(n), count(DISTINCT file) FROM (
  SELECT way, regexp_extract(INPUT__FILE__NAME, '[^/]*$', 0) file, count(*) n FROM written
  GROUP BY way, regexp_extract(INPUT__FILE__NAME, '[^/]*$', 0), if(way = 'unsorted', 0, BLOCK__OFFSET__INSIDE__FILE), i, s, d) t GROUP BY way ORDER BY way;
set propolis.mode=on;

-- Sorted dynamic partitions: one file each, with its statistics.
CREATE TABLE by_text (i INT) PARTITIONED BY (s STRING) STORED AS ORC;
set hive.optimize.sort.dynamic.partition.threshold=1;
-- propolis:fires SortInBuckets
INSERT INTO by_text SELECT i, s FROM numbers;
SELECT s, count(*), min(i), count(DISTINCT INPUT__FILE__NAME) FROM by_text GROUP BY s ORDER BY s;
DESCRIBE FORMATTED by_text PARTITION (s = 's3') i;

-- Distributed by its partition column, the write gathers its statistics in the same reducer. Right: as above.
CREATE TABLE dealt (i INT) PARTITIONED BY (s STRING) STORED AS ORC;
set hive.optimize.sort.dynamic.partition.threshold=0;
-- propolis:fires SortInBuckets
INSERT INTO dealt SELECT i, s FROM numbers DISTRIBUTE BY s;
SELECT s, count(*), min(i), count(DISTINCT INPUT__FILE__NAME) FROM dealt GROUP BY s ORDER BY s;
DESCRIBE FORMATTED dealt PARTITION (s = 's3') i;

-- A grouping that Hive runs on the user's shuffle, with more groups than a batch has rows.
-- propolis:fires SortInBuckets
SELECT count(*), sum(n), max(n), sum(m) FROM (
  SELECT k, c, count(*) n, max(i) m FROM (
    SELECT (x.i * 300 + y.i) % 1500 k, CAST(x.s AS CHAR(4)) c, y.i FROM numbers x JOIN numbers y ON x.i % 3 = y.i % 3 CLUSTER BY k, c) t GROUP BY k, c) g;

-- The write converts two columns after the shuffle.
CREATE TABLE converted (id BIGINT, v STRING, k INT) STORED AS ORC;
set mapreduce.job.reduces=1;
-- propolis:fires SortInBuckets
INSERT INTO converted SELECT id, v, k FROM a DISTRIBUTE BY k SORT BY id DESC;
SELECT * FROM converted;
