-- SORT_QUERY_RESULTS
-- Fuzzer shape: ANYTHING
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=RunWindowInRowMode;
set hive.stats.column.autogather=false;

CREATE TABLE t (k INT, o INT, v INT, m DECIMAL(7,2), s STRING, d DOUBLE) STORED AS ORC;
INSERT INTO t VALUES (1, 1, 1, 1.50, 'a', 1), (1, 1, 1, 1.50, 'a', 1), (1, 2, NULL, NULL, NULL, NULL), (1, 3, 4, 0.01, 'c', 4),
  (1, NULL, 8, 8.00, 'd', 8), (NULL, 1, 16, 16.00, 'e', CAST('NaN' AS DOUBLE)), (NULL, 2, 32, 32.00, 'f', 32);
CREATE TABLE nothing LIKE t;

-- The plan is Hive's own, and no statistics are needed.
-- propolis:fires RunWindowInRowMode
EXPLAIN VECTORIZATION ONLY SUMMARY SELECT k, sum(v) OVER (PARTITION BY k ORDER BY o) FROM t;

-- propolis:fires RunWindowInRowMode
SELECT k, o, sum(v) OVER w, count(s) OVER w, sum(m) OVER w, rank() OVER w FROM t WINDOW w AS (PARTITION BY k ORDER BY o);
-- propolis:declines RunWindowInRowMode avg(decimal(7,2)) over a window could give another result
SELECT k, o, sum(v) OVER w, count(s) OVER w, sum(m) OVER w, avg(m) OVER w, rank() OVER w FROM t WINDOW w AS (PARTITION BY k ORDER BY o);
-- propolis:fires RunWindowInRowMode
SELECT k, o, sum(v) OVER w, min(m) OVER w FROM t WINDOW w AS (PARTITION BY k ORDER BY o DESC ROWS BETWEEN 1 PRECEDING AND CURRENT ROW);
-- propolis:declines RunWindowInRowMode avg(int) over a window could give another result
SELECT k, o, avg(v) OVER w, min(m) OVER w FROM t WINDOW w AS (PARTITION BY k ORDER BY o DESC ROWS BETWEEN 1 PRECEDING AND CURRENT ROW);
-- propolis:fires RunWindowInRowMode
SELECT o, v, lag(v) OVER w, lead(m, 2) OVER w FROM t WINDOW w AS (ORDER BY o, v);
-- propolis:fires RunWindowInRowMode
SELECT k, sum(v) OVER (PARTITION BY k ORDER BY o) FROM nothing;

-- Right: 24.0.
-- propolis:declines RunWindowInRowMode avg(int) over a window could give another result
SELECT max(x) FROM (SELECT avg(v) OVER (PARTITION BY k ORDER BY o ROWS 1 PRECEDING) AS x FROM t) w WHERE x > 1;

-- Under a write, beside rand(), and without CBO.
-- propolis:fires RunWindowInRowMode
INSERT INTO nothing (k, v) SELECT k, sum(v) OVER (PARTITION BY k ORDER BY o) FROM t WHERE rand() < 2;
SELECT k, v FROM nothing;
set hive.cbo.enable=false;
SELECT k, sum(v) OVER (PARTITION BY k ORDER BY o) FROM t;

DROP TABLE t;
DROP TABLE nothing;
