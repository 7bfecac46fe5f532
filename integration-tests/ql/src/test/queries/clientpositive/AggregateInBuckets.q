--! qt:dataset:a,b,e
-- SORT_QUERY_RESULTS
-- Fuzzer shape: GROUPING_SETS
set propolis.force=true;
set propolis.rules.disabled=all;
set propolis.rules.enabled=AggregateInBuckets;
set mapreduce.job.reduces=3;

CREATE TABLE kinds STORED AS ORC AS
SELECT a.k, a.v i, CAST(a.v / 8 AS DECIMAL(7, 2)) d, CAST(a.v * 1234567890123456789012.5 AS DECIMAL(30, 4)) w, CAST(a.v / 4 AS DOUBLE) f,
       CAST(a.v AS STRING) s, CAST(a.k AS CHAR(3)) c, CAST(CAST(a.v AS STRING) AS BINARY) bin, a.v > 15 yes,
       date_add(DATE '1969-12-01', a.v) day, CAST(concat('1969-12-31 23:59:', a.v, '.000000001') AS TIMESTAMP) ts,
       array(a.k, a.v) list, named_struct('k', a.k, 's', CAST(a.v AS STRING)) pair
FROM a LATERAL VIEW explode(array(1, 2)) twice;

-- Every type as a key and as an argument, and aggregates of every kind.
-- propolis:fires AggregateInBuckets
SELECT k, count(*), count(d), sum(i), sum(d), sum(w), sum(f), avg(d), avg(i), min(s), max(c), min(ts), max(w), min(f), max(day) FROM kinds GROUP BY k;
-- propolis:fires AggregateInBuckets
SELECT s, c, d, w, f, ts, day, bin, yes, list, pair, count(*) FROM kinds GROUP BY s, c, d, w, f, ts, day, bin, yes, list, pair;
-- propolis:fires AggregateInBuckets
SELECT k, count(DISTINCT s), sum(DISTINCT d), count(DISTINCT i, s), count(*), collect_list(s), collect_set(k), collect_list(pair) FROM kinds GROUP BY k;
-- propolis:fires AggregateInBuckets
SELECT k, percentile(i, 0.5), percentile_approx(f, array(0.1, 0.9)), round(corr(i, f), 6), max(pair), sum(s) FROM kinds GROUP BY k;

-- Grouping sets, set operations, and Hive's own rewrites of DISTINCT.
-- propolis:fires AggregateInBuckets
SELECT k, v, GROUPING__ID, count(*), count(DISTINCT id) FROM a GROUP BY CUBE (k, v);
-- propolis:fires AggregateInBuckets
SELECT k, sum(v) FROM a GROUP BY ROLLUP (k);
-- propolis:fires AggregateInBuckets
SELECT k FROM a UNION SELECT v FROM b;
-- propolis:fires AggregateInBuckets
SELECT k FROM a INTERSECT ALL SELECT k FROM b;
-- propolis:fires AggregateInBuckets
SELECT k FROM a EXCEPT SELECT k FROM b;
-- propolis:fires AggregateInBuckets
SELECT k, count(DISTINCT i) FROM kinds GROUP BY k;
-- propolis:fires AggregateInBuckets
SELECT k, count(DISTINCT i), count(DISTINCT yes) FROM kinds GROUP BY k;
-- propolis:fires AggregateInBuckets
SELECT count(DISTINCT k), sum(DISTINCT i), count(*) FROM kinds;
-- propolis:fires AggregateInBuckets
SELECT k, v, count(*) FROM a WHERE k = 1 GROUP BY k, v;
-- propolis:fires AggregateInBuckets
SELECT count(DISTINCT s) FROM kinds;
-- propolis:fires AggregateInBuckets
SELECT k, count(*) FROM kinds GROUP BY k ORDER BY k DESC LIMIT 2;

-- An empty table has no groups but its totals.
-- propolis:fires AggregateInBuckets
SELECT k, count(*) FROM e GROUP BY k;
-- propolis:fires AggregateInBuckets
SELECT k, count(*), sum(v), collect_set(v) FROM e GROUP BY ROLLUP (k);
-- propolis:fires AggregateInBuckets
SELECT count(DISTINCT k), sum(DISTINCT v), count(*) FROM e;

-- A list keeps the order that the user has sorted its rows in.
-- propolis:fires AggregateInBuckets
SELECT k, collect_list(id) FROM (SELECT k, id FROM a DISTRIBUTE BY id > 0 SORT BY id DESC) t GROUP BY k;

-- The reducer goes on with a map join, a lateral view and a write.
set hive.auto.convert.join=true;
-- propolis:fires AggregateInBuckets
SELECT g.k, g.n, b.v FROM (SELECT k, count(*) n FROM kinds GROUP BY k) g LEFT JOIN b ON g.k = b.k;
-- propolis:fires AggregateInBuckets
SELECT k, x FROM (SELECT k, collect_set(i) xs FROM kinds GROUP BY k) g LATERAL VIEW OUTER explode(xs) t AS x;
CREATE TABLE by_key (n BIGINT) PARTITIONED BY (k INT) STORED AS ORC;
CREATE TABLE by_value (v INT, mean DOUBLE, spread DOUBLE) STORED AS ORC;
-- propolis:fires AggregateInBuckets
FROM a INSERT INTO by_key SELECT count(*), k GROUP BY k INSERT INTO by_value SELECT v, avg(id), stddev_pop(id) GROUP BY v;
SELECT * FROM by_key;
SELECT * FROM by_value;

-- -0.0 and 0.0 are one key, and so are all NaNs. Stock Hive agrees only in row mode, and with one reducer.
CREATE TABLE zeros (x DOUBLE) STORED AS TEXTFILE;
INSERT INTO zeros VALUES ('0.0'), ('-0.0'), ('NaN'), ('0.0'), (NULL), ('NaN'), ('-0.0'), ('2.25');
SELECT x, count(*), max(x) FROM zeros GROUP BY x;

-- So little memory that every table spills.
set hive.map.aggr.hash.percentmemory=0.00000001;
-- propolis:fires AggregateInBuckets
SELECT k, count(DISTINCT s), sum(DISTINCT d), count(DISTINCT i, s), count(*), collect_list(s), collect_set(k), collect_list(pair) FROM kinds GROUP BY k;
-- propolis:fires AggregateInBuckets
SELECT k, count(DISTINCT i) FROM kinds GROUP BY k;

-- Row mode on both sides, no partial aggregation of Hive's, and no CBO.
set hive.vectorized.execution.enabled=false;
-- propolis:fires AggregateInBuckets
SELECT k, count(*), count(d), sum(i), sum(d), sum(w), sum(f), avg(d), avg(i), min(s), max(c), min(ts), max(w), min(f), max(day) FROM kinds GROUP BY k;
-- propolis:fires AggregateInBuckets
SELECT s, c, d, w, f, ts, day, bin, yes, list, pair, count(*) FROM kinds GROUP BY s, c, d, w, f, ts, day, bin, yes, list, pair;
set hive.cbo.enable=false;
-- Hive filters for the first key, so any other group may lack rows.
set mapreduce.job.reduces=1;
-- propolis:declines AggregateInBuckets keeps only the first keys
SELECT k, count(*) FROM kinds GROUP BY k LIMIT 1;
set hive.map.aggr=false;
-- propolis:fires AggregateInBuckets
SELECT k, count(DISTINCT s), sum(DISTINCT d), count(DISTINCT i, s), count(*), collect_list(s), collect_set(k), collect_list(pair) FROM kinds GROUP BY k;
-- propolis:fires AggregateInBuckets
SELECT k, avg(d), round(var_samp(i), 6), round(stddev_pop(f), 6) FROM kinds GROUP BY k;
