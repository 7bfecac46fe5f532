-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;
set hive.vectorized.execution.enabled=true;
set hive.fetch.task.conversion=none;
set hive.stats.column.autogather=false;

CREATE TABLE t (id INT, n INT, x DOUBLE, f FLOAT, d DATE, tags ARRAY<INT>, pair STRUCT<a:INT,b:STRING>) STORED AS ORC;
INSERT INTO t
SELECT 1, 0, 1e20D, CAST(16777216 AS FLOAT), DATE '2024-02-29', array(1, NULL), named_struct('a', 1, 'b', 'x') UNION ALL
SELECT 2, 16777217, CAST('NaN' AS DOUBLE), CAST(16777216 AS FLOAT), DATE '1969-12-31', array(2), named_struct('a', CAST(NULL AS INT), 'b', '') UNION ALL
SELECT 3, 3, 2.5D, CAST(0.5 AS FLOAT), NULL, array(3, 3, 3), named_struct('a', 3, 'b', 'z') UNION ALL
SELECT 4, NULL, NULL, NULL, DATE '2024-02-29', if(false, array(1), NULL), if(false, named_struct('a', 1, 'b', 'x'), NULL);
CREATE TABLE unfilled LIKE t;

-- Right: the first day of each month.
-- propolis:repairs RepairVectorizedCall
SELECT id, trunc(d, 'MM') FROM t;

-- Right: 1.0E20 for 1, and NaN for 2.
-- propolis:repairs RepairVectorizedCall
SELECT id, round(x), sqrt(x), CAST(x AS INT) FROM t;

-- Right: NULL.
-- propolis:repairs RepairVectorizedCall
SELECT id, pmod(n, 0) FROM t;

-- propolis:fires RepairVectorizedCall
SELECT id, log(2, x - 2.5D), n + f, date_add(d, n) IS NULL FROM t;

-- Hive fails when a whole batch takes one branch of structs.
-- propolis:repairs RepairVectorizedCall
SELECT id, if(id < 9, pair, named_struct('a', id, 'b', 'none')) FROM t;

-- A branch is computed only for its rows.
-- propolis:fires RepairVectorizedCall
SELECT id, CASE WHEN id = 1 THEN tags WHEN id < 4 THEN array(id, if(assert_true(id IN (2, 3)) IS NULL, 0, 1)) END FROM t;

CREATE TABLE one_batch STORED AS ORC AS SELECT explode(array(1, 2, 3, 4)) id;
-- Right: 4. The adaptor calls it once for the batch.
-- propolis:repairs RepairVectorizedCall
SELECT count(DISTINCT reflect('java.util.UUID', 'randomUUID')) FROM one_batch;

CREATE TABLE kept (m STRING) STORED AS ORC;
-- propolis:fires RepairVectorizedCall
INSERT INTO kept SELECT trunc(d, 'Q') FROM t WHERE trunc(d, 'YY') = '2024-01-01';
SELECT * FROM kept;

-- propolis:fires RepairVectorizedCall
SELECT trunc(d, 'MM'), pmod(n, 0) FROM unfilled;

-- propolis:skips RepairVectorizedCall
SELECT id, n + 1, x * 2, date_add(d, 1), pmod(n, 2), if(id = 1, n, 0) FROM t;

set hive.vectorized.execution.enabled=false;
-- propolis:skips RepairVectorizedCall
SELECT id, trunc(d, 'MM'), round(x), pmod(n, 0) FROM t;
