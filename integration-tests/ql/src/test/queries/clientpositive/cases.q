--! qt:dataset:a,b,e
-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;

-- Small queries of the kinds that public bug reports describe, with every rule forced.
-- The rows marked right come from SQLite or, for Hive-only syntax, are model-labelled.

set propolis.force=true;
set hive.exec.check.crossproducts=false;

-- NOT IN is left out of anti-join conversion
-- right: (5)
SELECT id FROM a WHERE k NOT IN (SELECT k FROM b WHERE k IS NOT NULL);

-- A constant in the select list blocks the anti join
-- right: (4,x) (5,x)
SELECT a.id, 'x' FROM a LEFT JOIN b ON a.k = b.k WHERE b.k IS NULL;

-- OR in a join condition
-- right: (1,1) (1,2) (2,1) (2,2) (3,3) (4,4) (5,NULL)
SELECT a.id, b.id FROM a LEFT JOIN b ON a.k = b.k OR a.v = b.v;

-- Latest row per key through a self-join
-- right: (2) (5)
SELECT a.id FROM a JOIN (SELECT k, max(v) m FROM a GROUP BY k) g ON a.k = g.k AND a.v = g.m;

-- Aggregation stays above the join
-- right: (10,30) (30,NULL) (NULL,30)
SELECT b.v, sum(a.v) FROM a JOIN b ON a.k = b.k GROUP BY b.v;

-- No aggregation push-down through outer joins
-- right: (1,2,4) (2,1,1) (3,0,1) (NULL,0,1)
SELECT a.k, count(b.v), count(*) FROM a LEFT JOIN b ON a.k = b.k GROUP BY a.k;

-- NULL keys skew an outer join
-- right: (1,1) (1,2) (2,1) (2,2) (3,3) (4,NULL) (5,NULL)
SELECT a.id, b.id FROM a LEFT JOIN b ON a.k = b.k;

-- count(DISTINCT) on one reducer
-- right: (3)
SELECT count(DISTINCT k) FROM a;

-- Two compatible windows are not merged
-- right: (1,1,30) (2,2,30) (3,1,NULL) (4,1,40) (5,1,50)
SELECT id, row_number() OVER (PARTITION BY k ORDER BY id), sum(v) OVER (PARTITION BY k) FROM a;

-- A range join runs as a cross product
-- right: (1,1) (4,4)
SELECT a.id, b.id FROM a JOIN b ON a.v BETWEEN b.v AND b.v + 5;

-- Chained UNION DISTINCT shuffles at each step
-- right: (1) (2) (3) (NULL)
SELECT k FROM a UNION SELECT k FROM b UNION SELECT k FROM e;

-- ROLLUP multiplies raw rows
-- right: 10 rows: 5 detail, 4 subtotals, and (NULL,NULL,5)
SELECT k, v, count(*) FROM a GROUP BY ROLLUP (k, v);

-- HIVE-29176: anti join replaces IS NULL on a nullable column
-- right: (2) (5)
-- Stock Hive 4.1.0 returns only (5).
SELECT a.id FROM a LEFT JOIN b ON a.id = b.id WHERE b.v IS NULL;

-- HIVE-29175: anti join with a left-only ON conjunct
-- right: (2) (3) (4) (5)
-- Stock Hive 4.1.0 returns nothing.
SELECT a.id FROM a LEFT JOIN b ON a.id = b.id AND a.k = a.id WHERE b.id IS NULL;

-- HIVE-29084: a filter over a lateral view is lost
-- right: (1,7) (1,8)
-- Stock Hive 4.1.0 returns 10 rows.
SELECT id, x FROM a LATERAL VIEW explode(array(7, 8)) t AS x WHERE id = 1 OR x = 9;

-- HIVE-29612: LATERAL VIEW OUTER under CBO
-- right: (3,NULL)
SELECT id, x FROM a LATERAL VIEW OUTER explode(split(CAST(v AS STRING), ',')) t AS x WHERE id = 3;

-- HIVE-29688: nested subquery with correlation fails to compile
-- right: (1) (2)
SELECT id FROM a WHERE EXISTS (SELECT 1 FROM b WHERE b.k = a.k AND b.v IN (SELECT v FROM a z));

-- HIVE-29598: vectorized outer join
-- right: (1) (3) (4)
SELECT a.id FROM a LEFT JOIN (SELECT id, v > 20 AS f FROM b) r
  ON CAST(CAST(a.id AS STRING) AS INT) = r.id WHERE r.f OR a.v = 10;

-- HIVE-26135: CAST treated as null-preserving
-- right: (1) (2) (3) (4) (5)
SELECT a.id FROM a LEFT JOIN (SELECT concat('n', id) s FROM b) r
  ON concat('n', a.id) = r.s WHERE CAST(r.s AS INT) IS NULL;

-- HIVE-26659: anti join against an empty side
-- right: (1) (2) (3) (4) (5)
SELECT id FROM a WHERE NOT EXISTS (SELECT 1 FROM e WHERE e.k = a.k);

-- HIVE-25275: planner loop from not-null inference
-- right: (1) (1) (2) (2) (3)
SELECT a.id FROM a JOIN b ON a.k = b.k AND a.k = abs(b.k);

-- HIVE-25864: filter pushed below a window
-- right: (1,2) (2,2)
SELECT id, n FROM (SELECT a.k, a.id, count(*) OVER (PARTITION BY a.k) n
  FROM b JOIN a ON a.id = b.id) w WHERE k = 1;

-- HIVE-19653: filter pushed below grouping sets
-- right: (1,10,1) only
SELECT * FROM (SELECT k, v, count(*) n FROM a GROUP BY k, v GROUPING SETS ((k, v), (k))) g
  WHERE v = 10;

-- HIVE-24817 / HIVE-28000: NOT IN with coercion
-- right: (1) (2) (5)
SELECT id FROM a WHERE k NOT IN (1.5, 2);

-- HIVE-28792: CHAR padding is lost on the way back to the AST
-- right: (1)
CREATE TABLE c (s CHAR(6));
INSERT INTO c VALUES ('ab');
SELECT CASE lower(s) WHEN 'ab' THEN 1 ELSE 0 END FROM c;

-- CALCITE-7634: OR-join to union
-- right: (1,1) (1,2) (2,1) (2,2) (3,3) (4,4)
SELECT a.id, b.id FROM a JOIN b ON a.k = b.k OR a.v = b.v;

-- CALCITE-5646: not-null inference through COALESCE
-- right: (3,3) (4,3)
SELECT a.id, b.id FROM a JOIN b ON coalesce(a.k, 2) = b.k WHERE a.id > 2;

-- CALCITE-5952: semi join pushed into the null-padded side
-- right: (1)
SELECT a.id FROM a LEFT JOIN b ON a.id = b.id WHERE b.v IN (SELECT v FROM a z WHERE z.k = 1);

-- CALCITE-7702: global aggregate moved across a join
-- right: (0,4) (0,5)
SELECT g.n, a.id FROM (SELECT count(*) n FROM e) g JOIN a ON a.id > g.n + 3;

-- CALCITE-7302 / CALCITE-6432: transitive-predicate loops
-- right: (3)
SELECT x.id FROM (SELECT id, k FROM a WHERE k BETWEEN 2 AND 3) x
  JOIN (SELECT k, k AS k2 FROM b) y ON x.k = y.k;

-- CALCITE-7373 / CALCITE-7551: rand() moved or duplicated
-- right: (0) on every run
SELECT count(*) FROM (SELECT rand() r FROM a JOIN b ON a.k = b.k) t WHERE r < 0.5 AND r + 0.25 > 0.8;

-- SPARK-19712 follow-up: anti join partly pushed below an aggregate
-- right: (1) (2) (3) (NULL)
SELECT g.k FROM (SELECT k, sum(v) s FROM a GROUP BY k) g
  WHERE NOT EXISTS (SELECT 1 FROM b WHERE b.k = g.k AND g.s > 100);

-- SPARK-18966: correlated NOT IN
-- right: (4) (5)
SELECT id FROM a WHERE v NOT IN (SELECT v FROM b WHERE b.k = a.k);

-- SPARK-43098: COUNT in a scalar subquery
-- right: (5,0) ; then (5,NULL)
SELECT id, (SELECT count(*) FROM b WHERE b.k = a.k) FROM a WHERE id = 5;
SELECT id, (SELECT count(*) FROM b WHERE b.k = a.k GROUP BY b.k) FROM a WHERE id = 5;

-- SPARK-40618: scalar-subquery fusion with nesting
-- right: (4) (5)
SELECT id FROM a WHERE v > (SELECT min(v) FROM b WHERE v > (SELECT min(v) FROM b));

-- Trino: aggregation pushed through a keyless outer join
-- right: (1,1) (2,1) (3,1) (NULL,1)
SELECT l.k, count(*) FROM (SELECT DISTINCT k FROM a) l LEFT JOIN e ON true GROUP BY l.k;

-- Trino: expression pushed into the null-padded side
-- right: (2) (5)
SELECT a.id FROM a LEFT JOIN b ON a.id = b.id WHERE a.v > coalesce(b.v, 0);

-- Correlated EXISTS with OR, where one outer column is NULL
-- right: (1) (2) (3) (4)
-- Stock Hive 4.1.0 returns only (1) (2).
SELECT id FROM a WHERE EXISTS (SELECT 1 FROM b WHERE b.k = a.k OR b.v = a.v);
