-- Every result that ClusterIT checks starts with a label.
CREATE TABLE orders STORED AS ORC AS
SELECT id, id % 500 AS customer, id % 700 AS card
FROM (SELECT posexplode(split(space(4999), ' ')) AS (id, blank)) numbers;
CREATE TABLE customers STORED AS ORC AS
SELECT id, id + 100 AS card FROM orders WHERE id < 50;

-- Rewritten plans, with shuffle joins and three reducers, under two kinds of write.
SET hive.support.concurrency=true;
SET hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
SET hive.auto.convert.join=false;
SET mapreduce.job.reduces=3;
SET propolis.force=true;
SET propolis.strict=true;
CREATE VIEW matches AS
SELECT o.id, c.id % 2 AS half FROM orders o JOIN customers c ON o.customer = c.id OR o.card = c.card;
CREATE VIEW totals AS
SELECT * FROM (SELECT customer, sum(id) AS total FROM orders GROUP BY customer) t
WHERE customer IN (SELECT card FROM customers);
CREATE TABLE matched (id INT) PARTITIONED BY (half INT) STORED AS ORC TBLPROPERTIES ('transactional' = 'true');
EXPLAIN CBO INSERT OVERWRITE TABLE matched SELECT * FROM matches;
INSERT OVERWRITE TABLE matched SELECT * FROM matches;
EXPLAIN CBO CREATE TABLE totalled STORED AS ORC AS SELECT * FROM totals;
CREATE TABLE totalled STORED AS ORC AS SELECT * FROM totals;
SET propolis.mode=off;
SELECT 'matched', count(*), sum(id), sum(half) FROM matched;
SELECT 'totalled', count(*), sum(total) FROM totalled;
dfs -ls -R -C /warehouse/totalled;
SET propolis.mode=on;
SET propolis.force=false;
SET propolis.strict=false;

-- A table without statistics is sampled from HDFS.
SET hive.stats.autogather=false;
SET hive.stats.column.autogather=false;
CREATE EXTERNAL TABLE uncounted STORED AS ORC AS
SELECT id, crc32(CAST(id AS STRING)) % 40000 AS customer
FROM (SELECT posexplode(split(space(99999), ' ')) AS (id, blank)) numbers;
SET propolis.explain=rules;
EXPLAIN CBO SELECT * FROM (SELECT *, row_number() OVER (PARTITION BY customer ORDER BY id) AS n FROM uncounted) t WHERE n = 1;
SET propolis.explain=summary;

-- Our operators reach the containers of the open session, which has run plans without them too.
SET propolis.strict=true;
SET propolis.force=true;
CREATE VIEW grouped AS
SELECT customer, count(*) AS n, count(DISTINCT id % 3) AS kinds, collect_list(id) AS ids FROM uncounted GROUP BY customer;
EXPLAIN CBO SELECT * FROM grouped;
SELECT 'grouped', sum(n), sum(size(ids)), sum(kinds * customer) FROM grouped;

-- One reducer's container exits while it reads its chunks. Only the first call can make the link.
SET hive.vectorized.execution.reduce.enabled=false;
SELECT 'killed', sum(n), count(
  CASE WHEN n = 8 THEN
    CASE WHEN reflect('org.apache.hadoop.fs.FileUtil', 'symLink', '/dev/null', '${hiveconf:marker}') = '0'
         THEN reflect('java.lang.System', 'exit', 1) END END) FROM grouped;
SET hive.vectorized.execution.reduce.enabled=true;
SET propolis.mode=off;
SELECT 'stock', sum(n), sum(size(ids)), sum(kinds * customer) FROM grouped;
SET propolis.mode=on;
SET propolis.strict=false;
SET propolis.force=false;

-- Half of the visits have one key. The application master splits its partition, and a container
-- of the join exits once. The broadcast does not fit, and spills to the container's disks.
SET propolis.rules.disabled=all;
SET propolis.rules.enabled=operator;
SET propolis.strict=true;
SET propolis.force=true;
CREATE TABLE visits STORED AS ORC AS SELECT id, if(id % 2 = 0, 7, customer) AS customer FROM uncounted DISTRIBUTE BY id;
CREATE VIEW visited AS SELECT v.id, o.card FROM visits v LEFT JOIN orders o ON v.customer = o.id;
SET tez.grouping.split-count=3;
SET hive.exec.reducers.bytes.per.reducer=1000;
EXPLAIN CBO SELECT * FROM visited;
CREATE TABLE spread STORED AS ORC AS
SELECT id, card, CASE WHEN id + card = 19 THEN
  CASE WHEN reflect('org.apache.hadoop.fs.FileUtil', 'symLink', '/dev/null', '${hiveconf:marker}.join') = '0'
       THEN reflect('java.lang.System', 'exit', 1) END END AS nothing FROM visited;
dfs -ls -C /warehouse/spread;
SET hive.auto.convert.join=true;
SET hive.map.aggr.hash.percentmemory=0.0001;
EXPLAIN CBO SELECT * FROM visited;
SELECT 'broadcast', count(*), count(card), sum(id + card) FROM visited;

-- Half of the rows are one partition of a window, which is cut into ranges and sorted in files.
CREATE VIEW running AS SELECT sum(id) OVER (PARTITION BY customer ORDER BY id) AS total FROM visits;
EXPLAIN CBO SELECT * FROM running;
SELECT 'running', sum(total) FROM running;
SET hive.map.aggr.hash.percentmemory=0.5;

CREATE TABLE flat STORED AS PARQUET AS SELECT id, CAST(card / 4 AS DECIMAL(12, 2)) AS part FROM orders;
EXPLAIN CBO SELECT count(part), sum(part) FROM flat WHERE id >= 0;
SELECT 'flat', count(*), sum(part * 4) = sum(card) FROM flat JOIN orders ON flat.id = orders.id;

-- The application master splits Parquet for our reader, and the tasks explode, parse, sort and write.
CREATE TABLE documents STORED AS PARQUET AS
SELECT id, array(named_struct('body', concat('{"n":', card, '}')), if(id < 0, named_struct('body', ''), NULL)) AS parts FROM orders;
CREATE TABLE parsed (id INT, n INT) STORED AS ORC TBLPROPERTIES ('transactional' = 'true');
CREATE VIEW parsing AS SELECT id, CAST(get_json_object(part.body, '$.n') AS INT) AS n FROM documents LATERAL VIEW explode(parts) p AS part;
EXPLAIN CBO INSERT INTO parsed SELECT * FROM parsing DISTRIBUTE BY id SORT BY n;
INSERT INTO parsed SELECT * FROM parsing DISTRIBUTE BY id SORT BY n;
SELECT 'parsed', count(*), count(n), sum(n) FROM parsed;
SET propolis.mode=off;
SELECT 'spread', count(*), count(card), sum(id + card) FROM spread;
SELECT 'stock', count(*), count(card), sum(id + card) FROM visited;
SELECT 'stock', sum(total) FROM running;
SET propolis.mode=on;
SET propolis.strict=false;
SET propolis.force=false;

-- A rewrite that fails in a container gives way to a second run, and is then held back.
SET propolis.rules.disabled=all;
SET propolis.rules.enabled=FailWhileRunning;
SET tez.am.task.max.failed.attempts=1;
SELECT 'second run', count(*) FROM orders WHERE card < 10;
EXPLAIN CBO SELECT 'second run', count(*) FROM orders WHERE card < 20;
