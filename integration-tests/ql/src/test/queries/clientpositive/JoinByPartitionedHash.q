--! qt:dataset:a,b,e
-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=JoinByPartitionedHash;
set hive.exec.check.crossproducts=false;
set hive.auto.convert.join=true;
set hive.auto.convert.join.noconditionaltask.size=1000;
set hive.tez.auto.reducer.parallelism=false;
set hive.tez.container.size=1024;
set hive.compute.query.using.stats=false;
set hive.exec.reducers.bytes.per.reducer=100000;
set hive.exec.reducers.max=3;

-- The rows of a, b and e, with the statistics of 200,000.
CREATE TABLE big_a STORED AS ORC AS SELECT * FROM a;
ALTER TABLE big_a UPDATE STATISTICS SET ('numRows' = '200000');
ALTER TABLE big_a UPDATE STATISTICS FOR COLUMN id SET ('numDVs' = '100000', 'numNulls' = '0', 'lowValue' = '1', 'highValue' = '100000');
ALTER TABLE big_a UPDATE STATISTICS FOR COLUMN k SET ('numDVs' = '100000', 'numNulls' = '0', 'lowValue' = '1', 'highValue' = '100000');
CREATE TABLE big_b STORED AS ORC AS SELECT * FROM b;
ALTER TABLE big_b UPDATE STATISTICS SET ('numRows' = '200000');
ALTER TABLE big_b UPDATE STATISTICS FOR COLUMN id SET ('numDVs' = '100000', 'numNulls' = '0', 'lowValue' = '1', 'highValue' = '100000');
ALTER TABLE big_b UPDATE STATISTICS FOR COLUMN k SET ('numDVs' = '100000', 'numNulls' = '0', 'lowValue' = '1', 'highValue' = '100000');
CREATE TABLE big_e STORED AS ORC AS SELECT * FROM e;
ALTER TABLE big_e UPDATE STATISTICS SET ('numRows' = '200000');
ALTER TABLE big_e UPDATE STATISTICS FOR COLUMN id SET ('numDVs' = '100000', 'numNulls' = '0', 'lowValue' = '1', 'highValue' = '100000');
ALTER TABLE big_e UPDATE STATISTICS FOR COLUMN k SET ('numDVs' = '100000', 'numNulls' = '0', 'lowValue' = '1', 'highValue' = '100000');

-- propolis:fires JoinByPartitionedHash
EXPLAIN SELECT x.id, y.id FROM big_a x JOIN big_b y ON x.k = y.k;

-- Keys repeat, and some are NULL.
-- propolis:fires JoinByPartitionedHash
SELECT x.id, y.id FROM big_a x JOIN big_b y ON x.k = y.k AND x.id <= y.id;
-- propolis:fires JoinByPartitionedHash
SELECT x.id, y.id FROM big_a x LEFT JOIN big_b y ON x.k = y.k;
-- propolis:fires JoinByPartitionedHash
SELECT y.k, count(x.id) FROM big_a x RIGHT JOIN big_b y ON x.k = y.k AND x.id = y.id GROUP BY y.k;
-- propolis:fires JoinByPartitionedHash
SELECT x.id FROM big_a x WHERE x.k IN (SELECT k FROM big_b);
-- propolis:fires JoinByPartitionedHash
SELECT x.id, y.id FROM big_a x LEFT JOIN big_e y ON x.k = y.k;
CREATE TABLE written (x INT, y INT) STORED AS ORC;
-- propolis:fires JoinByPartitionedHash
INSERT OVERWRITE TABLE written SELECT x.id, y.id FROM big_a x JOIN big_b y ON x.k = y.k WHERE rand() < 2;
-- Right: 1 and 2 each with 1 and 2, and 3 with 3.
SELECT * FROM written;
