-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=RepairFloatKeys;
set hive.stats.autogather=false;
set hive.stats.column.autogather=false;

CREATE TABLE t STORED AS ORC AS SELECT id, CAST(x AS DOUBLE) d, CAST(x AS FLOAT) f, x FROM (SELECT 1) one
LATERAL VIEW posexplode(array('NaN', '-0.0', '0.0', '-0.0', 'NaN', '1.5', NULL)) p AS id, x;
CREATE TABLE nothing LIKE t;
set mapreduce.job.reduces=3;

-- Right: three zeros and two NaNs, here and below.
-- propolis:repairs RepairFloatKeys
SELECT d, count(*) FROM t GROUP BY d;
-- propolis:repairs RepairFloatKeys
SELECT count(DISTINCT f), count(DISTINCT d) FROM t;
-- propolis:fires RepairFloatKeys
SELECT f, count(*) FROM t GROUP BY f ORDER BY f LIMIT 1;
-- propolis:fires RepairFloatKeys
SELECT d, count(*) FROM nothing GROUP BY d;

-- A window and a join keep the sign of a key that is selected.
-- propolis:repairs RepairFloatKeys
SELECT id, d, rank() OVER (ORDER BY d), dense_rank() OVER (PARTITION BY id > 9 ORDER BY f DESC, id % 2) FROM t;
-- propolis:fires RepairFloatKeys
SELECT l.id, l.d, count(r.id) FROM t l LEFT JOIN t r ON l.d = r.d AND l.f <=> r.f GROUP BY l.id, l.d;
set hive.auto.convert.join=true;
-- propolis:repairs RepairFloatKeys
SELECT l.id, l.d, r.d FROM t l JOIN t r ON l.d = r.d WHERE r.id < 3;
-- Text against integers is compared as DOUBLE. Right: 1, 2 and 3.
-- propolis:repairs RepairFloatKeys
SELECT id FROM t WHERE x IN (SELECT id FROM t);

-- Partitions are still pruned.
CREATE TABLE parted (id INT) PARTITIONED BY (p STRING) STORED AS ORC;
INSERT INTO parted VALUES (1, '-0'), (2, '1.5'), (3, '7');
ALTER TABLE parted PARTITION (p = '7') UPDATE STATISTICS SET ('numRows' = '1000000', 'rawDataSize' = '100000000');
set hive.explain.user=true;
EXPLAIN SELECT parted.id FROM parted JOIN t ON parted.p = t.d WHERE t.id IN (2, 5);
-- propolis:repairs RepairFloatKeys
SELECT parted.id FROM parted JOIN t ON parted.p = t.d WHERE t.id IN (2, 5);

-- A Bloom filter, whose first key is NaN. Right: 0 to 4.
CREATE TABLE many STORED AS ORC AS SELECT * FROM t;
ALTER TABLE many UPDATE STATISTICS SET ('numRows' = '1000000', 'rawDataSize' = '100000000');
set hive.auto.convert.join=false;
set hive.tez.dynamic.semijoin.reduction=true;
set hive.tez.bigtable.minsize.semijoin.reduction=1000;
set hive.tez.dynamic.semijoin.reduction.threshold=-999999999999;
set hive.tez.min.bloom.filter.entries=1;
set hive.disable.unsafe.external.table.operations=false;
EXPLAIN SELECT many.id FROM many JOIN t ON many.d = t.d WHERE t.id IN (0, 2);
-- propolis:repairs RepairFloatKeys
SELECT many.id FROM many JOIN t ON many.d = t.d WHERE t.id IN (0, 2);

-- Without a hash table before the shuffle, without CBO, and in a multi-insert.
set hive.map.aggr=false;
set hive.cbo.enable=false;
-- propolis:repairs RepairFloatKeys
SELECT d, count(*), count(DISTINCT f) FROM t GROUP BY d;
CREATE TABLE counts (d DOUBLE, n INT);
CREATE TABLE firsts LIKE counts;
-- propolis:fires RepairFloatKeys
FROM t INSERT INTO counts SELECT d, count(*) GROUP BY d INSERT INTO firsts SELECT d, min(id) WHERE id > 0 GROUP BY d;
SELECT * FROM counts UNION ALL SELECT * FROM firsts;
