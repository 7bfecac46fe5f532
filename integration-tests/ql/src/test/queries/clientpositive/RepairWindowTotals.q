-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair,WindowInBuckets;
set hive.stats.autogather=false;
set hive.stats.column.autogather=false;
set propolis.mode=repairs;

CREATE TABLE t STORED AS ORC AS SELECT id, v, CAST(v AS DECIMAL(7, 2)) m, CAST(d AS DOUBLE) d, CAST(b AS BIGINT) b FROM (SELECT 1) one
LATERAL VIEW inline(array(struct(1, 3, '1e20', '9000000000000000000'), struct(2, 2, '5', '9000000000000000000'),
  struct(3, CAST(NULL AS INT), '5', '3'), struct(4, CAST(NULL AS INT), '5', '3'), struct(5, CAST(NULL AS INT), 'NaN', '3'),
  struct(6, CAST(NULL AS INT), 'x', '3'), struct(7, 7, '5', '3'), struct(8, CAST(NULL AS INT), '5', '3'))) p AS id, v, d, b;
CREATE TABLE nothing LIKE t;

-- The reducer stays vectorized.
EXPLAIN VECTORIZATION ONLY SUMMARY SELECT id, avg(v) OVER (ORDER BY id ROWS UNBOUNDED PRECEDING) FROM t;

-- Right: 2.5 from 2 to 6, and 9.0E18 for 2.
-- propolis:repairs RepairWindowTotals
SELECT id, avg(v) OVER w, avg(b) OVER w, sum(m) OVER w FROM t WINDOW w AS (ORDER BY id ROWS UNBOUNDED PRECEDING);
-- Right: NaN from 5 on.
-- propolis:repairs RepairWindowTotals
SELECT id, max(d) OVER (ORDER BY id) FROM t;
-- Right: 15.0 for 4, 10.0 for 8, and NULL integers for 5 and 6.
-- propolis:repairs RepairWindowTotals
SELECT id, sum(d) OVER w, sum(v) OVER w, avg(v) OVER w FROM t WINDOW w AS (ORDER BY id RANGE 2 PRECEDING);
-- propolis:fires RepairWindowTotals
SELECT sum(m) OVER (ORDER BY id) FROM nothing;

-- Our window declines under a LIMIT, so Hive's runs in row mode. Right: as above.
-- propolis:repairs RepairWindowTotals
SELECT id, sum(d) OVER w, sum(v) OVER w, avg(v) OVER w FROM t WINDOW w AS (ORDER BY id ROWS 2 PRECEDING) LIMIT 9;

-- Under an INSERT, without CBO, and in row mode. Right: as above.
CREATE TABLE moving (id INT, d DOUBLE);
set hive.cbo.enable=false;
set hive.vectorized.execution.enabled=false;
-- propolis:fires RepairWindowTotals, WindowInBuckets
INSERT INTO moving SELECT id, sum(d) OVER (ORDER BY id RANGE 2 PRECEDING) FROM t;
SELECT * FROM moving;
-- The total has six digits, and the average five. Right: 70000.
-- propolis:repairs RepairWindowTotals
SELECT id, avg(CAST(id * 0 + 70000 AS DECIMAL(7, 2))) OVER (ORDER BY id > 6) FROM t;
