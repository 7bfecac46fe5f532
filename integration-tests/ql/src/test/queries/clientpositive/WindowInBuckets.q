--! qt:dataset:a,b,e
-- SORT_QUERY_RESULTS
-- Fuzzer shape: TOP_ROW
set propolis.force=true;
set propolis.rules.disabled=all,SplitWindowIntoRanges;
set propolis.rules.enabled=operator;
set mapreduce.job.reduces=3;

CREATE TABLE kinds STORED AS ORC AS
SELECT id, k, v, CAST(v / 8 AS DECIMAL(7, 2)) d, CAST(v * 1234567890123456789012.5 AS DECIMAL(30, 4)) w, CAST(v / 4 AS DOUBLE) f,
       CAST(v AS STRING) s, CAST(k AS CHAR(3)) c, date_add(DATE '1969-12-01', v) day, CAST(concat('1969-12-31 23:59:', v) AS TIMESTAMP) ts,
       map('k', k) m, named_struct('k', k, 's', CAST(v AS STRING)) pair FROM a;

-- Rankings, with ties and NULLs in both directions.
-- propolis:fires WindowInBuckets
SELECT id, rank() OVER w, dense_rank() OVER w, percent_rank() OVER w, cume_dist() OVER w FROM kinds WINDOW w AS (PARTITION BY k ORDER BY s DESC);
-- propolis:fires WindowInBuckets
SELECT id, row_number() OVER w, ntile(3) OVER w FROM kinds WINDOW w AS (ORDER BY c NULLS FIRST, w DESC NULLS LAST, id);

-- Values of other rows, of any type.
-- propolis:fires WindowInBuckets
SELECT id, lag(s, 1, 0) OVER w, lead(d, 2, 0.125) OVER w, lag(v, 1, k) OVER w, lead(m) OVER w, first_value(pair) OVER w, last_value(ts, true) OVER w
FROM kinds WINDOW w AS (PARTITION BY c ORDER BY id);

-- Aggregates over whole partitions, running frames and moving ones.
-- propolis:fires WindowInBuckets
SELECT id, m, count(*) OVER w, count(DISTINCT s) OVER w, sum(w) OVER w, avg(d) OVER w, min(day) OVER w FROM kinds WINDOW w AS (PARTITION BY pair.k);
-- propolis:fires WindowInBuckets
SELECT id, sum(v + 1) OVER w, sum(DISTINCT v) OVER w, avg(f) OVER w, max(s) OVER w, round(stddev(v) OVER w, 6) FROM kinds WINDOW w AS (PARTITION BY k % 2 ORDER BY day);
-- propolis:fires WindowInBuckets
SELECT id, count(v) OVER w, max(d) OVER w, first_value(v) OVER w FROM kinds WINDOW w AS (ORDER BY id ROWS BETWEEN 2 PRECEDING AND 1 FOLLOWING);

-- Only candidates cross the shuffle.
-- propolis:fires WindowInBuckets
EXPLAIN SELECT k, id FROM (SELECT k, id, row_number() OVER (PARTITION BY k ORDER BY pair.s DESC, id) n FROM kinds) t WHERE n = 1;
-- propolis:fires WindowInBuckets
SELECT k, id FROM (SELECT k, id, row_number() OVER (PARTITION BY k ORDER BY pair.s DESC, id) n FROM kinds) t WHERE n = 1;
-- propolis:fires WindowInBuckets
SELECT * FROM (SELECT id, dense_rank() OVER (ORDER BY v) n FROM a) t WHERE n BETWEEN 2 AND 3;
-- propolis:fires WindowInBuckets
SELECT * FROM (SELECT id, rank() OVER (ORDER BY v) n FROM a) t WHERE n NOT BETWEEN 1 AND 3;
-- propolis:fires WindowInBuckets
SELECT * FROM (SELECT id, row_number() OVER (ORDER BY id) n, lead(id) OVER (ORDER BY id) FROM a) t WHERE n < 3;

-- Beside unions, groupings and joins, and on no rows.
-- propolis:fires WindowInBuckets
SELECT k, collect_list(n) FROM (SELECT k, rank() OVER (PARTITION BY k ORDER BY v) n FROM (SELECT k, v FROM a UNION ALL SELECT k, v FROM b) u) t GROUP BY k;
-- propolis:fires WindowInBuckets
SELECT t.id, b.id, t.total FROM (SELECT id, k, sum(v) OVER (PARTITION BY k) total FROM a) t JOIN b ON t.k = b.k;
-- propolis:fires WindowInBuckets
SELECT count(*) OVER () FROM e;
-- propolis:fires WindowInBuckets
SELECT count(*) OVER () FROM b;

-- In row mode, which has the right distances between timestamps.
set hive.vectorized.execution.enabled=false;
-- propolis:fires WindowInBuckets
SELECT id, count(*) OVER (ORDER BY day RANGE BETWEEN 10 PRECEDING AND 10 FOLLOWING), count(*) OVER (ORDER BY ts DESC RANGE 10 PRECEDING),
       count(*) OVER (ORDER BY v RANGE BETWEEN 20 PRECEDING AND 10 PRECEDING), count(*) OVER (ORDER BY f RANGE BETWEEN 5 FOLLOWING AND UNBOUNDED FOLLOWING) FROM kinds;
set hive.cbo.enable=false;
-- propolis:fires WindowInBuckets
SELECT id, pair, sum(d) OVER w, lag(c) OVER w FROM kinds WINDOW w AS (PARTITION BY k ORDER BY id);

-- Under a write, which converts the results and gathers their statistics.
set hive.cbo.enable=true;
set hive.vectorized.execution.enabled=true;
CREATE TABLE numbered (id INT, n BIGINT, total STRING) PARTITIONED BY (k INT) STORED AS ORC;
-- propolis:fires WindowInBuckets
INSERT INTO numbered SELECT id, row_number() OVER w, sum(v) OVER w, k FROM a WINDOW w AS (PARTITION BY k ORDER BY id);
SELECT * FROM numbered;
