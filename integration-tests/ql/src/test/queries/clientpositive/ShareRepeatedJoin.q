--! qt:dataset:a,b,e,typed
-- SORT_QUERY_RESULTS
-- Fuzzer shape: SIBLING_AGGREGATES
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=ShareRepeatedJoin;
set propolis.force=true;
set hive.exec.check.crossproducts=false;

-- Duplicate and NULL keys, and filters that are NULL for some rows.
-- propolis:except 4.0.1 Hive does not merge joins whose readers meet in a union
-- propolis:fires ShareRepeatedJoin
WITH j AS (SELECT a.id, a.v, b.v w FROM a JOIN b ON a.k = b.k)
SELECT 'id', id, count(*) FROM j GROUP BY id
UNION ALL SELECT 'w', w, count(*) FROM j WHERE v > 10 GROUP BY w
UNION ALL SELECT 'v', v, sum(id) FROM j WHERE w < 30 GROUP BY v;

-- Readers that meet in a join.
-- propolis:fires ShareRepeatedJoin
WITH j AS (SELECT a.id, a.v, b.v w FROM a JOIN b ON a.k = b.k)
SELECT x.v, x.n, y.s FROM (SELECT v, count(*) n FROM j GROUP BY v) x LEFT JOIN (SELECT w, sum(id) s FROM j WHERE v > 10 GROUP BY w) y ON x.v = y.w;

-- No reader needs a column, or there are no rows.
-- propolis:except 4.0.1 Hive does not merge joins whose readers meet in a union
-- propolis:fires ShareRepeatedJoin
WITH j AS (SELECT t.s FROM typed t JOIN b ON t.k = b.k)
SELECT count(*) FROM j UNION ALL SELECT count(*) FROM j WHERE md5(s) > '5';
-- propolis:except 4.0.1 Hive does not merge joins whose readers meet in a union
-- propolis:fires ShareRepeatedJoin
WITH j AS (SELECT a.v, e.v w FROM a JOIN e ON a.k = e.k)
SELECT count(v) FROM j UNION ALL SELECT sum(w) FROM j WHERE v > 10;

-- A value of the padded side is NULL where there is no partner.
-- propolis:except 4.0.1 Hive does not merge joins whose readers meet in a union
-- propolis:fires ShareRepeatedJoin
WITH j AS (SELECT a.id, a.v, x.one, x.w FROM a LEFT JOIN (SELECT k, 1 one, coalesce(v, 0) w FROM b) x ON a.k = x.k)
SELECT one, count(*) FROM j WHERE id > 1 GROUP BY one UNION ALL SELECT w, sum(id) FROM j WHERE v < 50 GROUP BY w;
-- propolis:except 4.0.1 Hive does not merge joins whose readers meet in a union
-- propolis:fires ShareRepeatedJoin
WITH j AS (SELECT id, v FROM a WHERE NOT EXISTS (SELECT 1 FROM b WHERE a.k = b.k))
SELECT id, count(*) FROM j WHERE v > 40 GROUP BY id UNION ALL SELECT v, count(*) FROM j GROUP BY v;

-- Two orders of three joins, one with a further condition.
-- propolis:except 4.0.1 Hive does not merge joins whose readers meet in a union
-- propolis:fires ShareRepeatedJoin
SELECT a.v, count(*) FROM a JOIN b ON a.k = b.k JOIN typed t ON a.id = t.id WHERE b.v = 10 GROUP BY a.v
UNION ALL
SELECT b.v, sum(t.n) FROM typed t JOIN a ON t.id = a.id JOIN b ON b.k = a.k WHERE t.id >= b.id GROUP BY b.v;

-- A grouping, read by a window and by a total.
-- propolis:except 4.0.1 Hive does not merge joins whose readers meet in a union
-- propolis:fires ShareRepeatedJoin
WITH j AS (SELECT a.id, avg(a.v) s, max(b.v) m FROM a LEFT JOIN b ON a.k = b.k GROUP BY a.id)
SELECT id, rank() OVER (ORDER BY s) FROM j UNION ALL SELECT min(m), count(*) FROM j;

CREATE VIEW pairs AS SELECT a.id, a.v, b.v w FROM a JOIN b ON a.k = b.k;
CREATE TABLE totals (k INT, n BIGINT) STORED AS ORC;
-- propolis:except 4.0.1 Hive does not merge joins whose readers meet in a union
-- propolis:fires ShareRepeatedJoin
INSERT INTO totals SELECT id, count(*) FROM pairs GROUP BY id UNION ALL SELECT w, sum(id) FROM pairs WHERE v > 10 GROUP BY w;
-- propolis:except 4.0.1 the insert is not run
SELECT * FROM totals;

-- The plans have one join, which is ours.
set propolis.rules.enabled=ShareRepeatedJoin,operator;
set hive.explain.user=true;
EXPLAIN SELECT id, count(*) FROM pairs GROUP BY id UNION ALL SELECT w, sum(id) FROM pairs WHERE v > 10 GROUP BY w;
-- propolis:except 4.0.1 Hive does not merge joins whose readers meet in a union
-- propolis:fires ShareRepeatedJoin, JoinInBuckets, AggregateInBuckets
SELECT id, count(*) FROM pairs GROUP BY id UNION ALL SELECT w, sum(id) FROM pairs WHERE v > 10 GROUP BY w;
set hive.auto.convert.join=true;
EXPLAIN SELECT id, count(*) FROM pairs GROUP BY id UNION ALL SELECT w, sum(id) FROM pairs WHERE v > 10 GROUP BY w;
-- propolis:except 4.0.1 Hive does not merge joins whose readers meet in a union
-- propolis:fires ShareRepeatedJoin, JoinByFlatTable, AggregateInBuckets
SELECT id, count(*) FROM pairs GROUP BY id UNION ALL SELECT w, sum(id) FROM pairs WHERE v > 10 GROUP BY w;

-- Hive does not merge copies of which one is pruned at run time. The other rewrites stay.
CREATE TABLE parted (k INT, v INT) PARTITIONED BY (p INT) STORED AS ORC;
INSERT INTO parted SELECT k, v, id % 2 FROM a;
-- propolis:declines ShareRepeatedJoin Hive would not merge the copies
-- propolis:fires AggregateInBuckets
WITH j AS (SELECT x.p, x.v, b.v w FROM parted x LEFT JOIN b ON x.k = b.k WHERE x.p IS NOT NULL)
SELECT count(w) FROM j LEFT SEMI JOIN (SELECT k FROM typed WHERE id = 1) t ON j.p = t.k
UNION ALL SELECT count(w) FROM j GROUP BY v;
