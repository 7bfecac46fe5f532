--! qt:dataset:a
-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;

set hive.vectorized.execution.enabled=true;
set hive.fetch.task.conversion=none;
set hive.stats.column.autogather=false;

-- Every pair of 1, 2, NaN and NULL.
CREATE TABLE pairs STORED AS ORC AS
SELECT CAST(x AS DOUBLE) x, CAST(y AS DOUBLE) y, CAST(x AS FLOAT) f FROM (SELECT 1) one
LATERAL VIEW explode(array('1', '2', 'NaN', NULL)) xs AS x LATERAL VIEW explode(array('1', '2', 'NaN', NULL)) ys AS y;
CREATE TABLE unfilled (x DOUBLE) STORED AS ORC;

-- The vertex stays vectorized, and the filter of the scan is as written.
EXPLAIN VECTORIZATION EXPRESSION SELECT x FROM pairs WHERE x > 1;

-- Right: as if NaN were 3, here and below.
-- propolis:repairs RepairNanComparison
SELECT x, y, x > y, x >= y, x < y, x <= y, x = y, x <> y FROM pairs;
-- propolis:fires RepairNanComparison
SELECT x, x > 1, x >= 2, 1 < f, 2 <= x + 0.5, x BETWEEN 0 AND 1, x NOT BETWEEN 0 AND 1, if(x > 1, 'high', 'low'),
  x = CAST('NaN' AS DOUBLE), x < CAST('NaN' AS DOUBLE) FROM pairs WHERE y = 1;
-- propolis:fires RepairNanComparison
SELECT x FROM pairs WHERE x > 1 AND y = 1;
-- propolis:fires RepairNanComparison
SELECT x, y FROM pairs WHERE x = y OR x > y + 0.5;
-- propolis:fires RepairNanComparison
SELECT x FROM pairs WHERE x NOT BETWEEN 0 AND 1 AND y = 1;
-- propolis:fires RepairNanComparison
SELECT x FROM unfilled WHERE x > 1;

-- Each operand is computed once, also if it is random or has a comparison inside.
EXPLAIN VECTORIZATION ONLY EXPRESSION SELECT 2 * if(x > y, x, y) > y FROM pairs;
-- propolis:fires RepairNanComparison
SELECT x, y, abs(if(x > y, x, y)) > y, if(if(x >= y, y, x) = x, y, x) <= y, if(x <> y, x, y) BETWEEN 1 AND 2,
  x + 0 * rand() >= y + 0 * rand() FROM pairs;
-- propolis:fires RepairNanComparison
SELECT x, y FROM pairs WHERE abs(if(abs(if(x < y, y, x)) = y, x, y)) >= y;
CREATE TABLE plain STORED AS ORC AS SELECT 1.0D x, 2.0D y UNION ALL SELECT 3.0D, 4.0D;
-- propolis:fires RepairNanComparison
SELECT sum((1.01D*CASE WHEN y+8 > (1.01D*CASE WHEN y+7 > (1.01D*CASE WHEN y+6 > (1.01D*CASE WHEN y+5 > (1.01D*CASE WHEN y+4 > (1.01D*CASE WHEN y+3 > (1.01D*CASE WHEN y+2 > (1.01D*CASE WHEN y+1 > (1.01D*CASE WHEN y+0 > x THEN y ELSE x END) THEN y ELSE x END) THEN y ELSE x END) THEN y ELSE x END) THEN y ELSE x END) THEN y ELSE x END) THEN y ELSE x END) THEN y ELSE x END) THEN y ELSE x END)) FROM plain;

CREATE TABLE kept (x DOUBLE) STORED AS ORC;
-- propolis:fires RepairNanComparison
INSERT INTO kept SELECT x FROM pairs WHERE y = 1 GROUP BY x HAVING sum(x) >= 2;
SELECT * FROM kept;

-- Java gives the same, or the value is never NaN.
-- propolis:skips RepairNanComparison
SELECT x, x < 2, x <= 1, x = 1, x <> 1 FROM pairs WHERE y = 1;
-- propolis:skips RepairNanComparison
SELECT id FROM a WHERE v / id > 9 AND rand() + 1 >= 1;

set hive.vectorized.execution.enabled=false;
-- propolis:skips RepairNanComparison
SELECT x, y, x > y, x >= y, x < y, x <= y, x = y, x <> y FROM pairs;
