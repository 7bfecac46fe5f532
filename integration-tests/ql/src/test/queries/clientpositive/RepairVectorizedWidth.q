-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;
set hive.vectorized.execution.enabled=true;
set hive.fetch.task.conversion=none;
set hive.stats.column.autogather=false;

CREATE TABLE t (id INT, n INT, x DOUBLE, f FLOAT, price DECIMAL(7,2)) STORED AS ORC;
INSERT INTO t VALUES (1, 300, 0.1, 0.1, 2.55), (2, 44, 0.5, 0.5, 2.55), (3, NULL, NULL, NULL, NULL), (4, 2000000000, 2, 3, 99999.99);
CREATE TABLE unfilled LIKE t;

-- Right: 1 and 2.
-- propolis:repairs RepairVectorizedWidth
SELECT id FROM t WHERE CAST(n AS TINYINT) = 44Y;

-- Right: 1 and 2.
-- propolis:repairs RepairVectorizedWidth
SELECT id FROM t WHERE CAST(x AS FLOAT) = f;

-- Right: 5.2, since the last price does not fit.
-- propolis:repairs RepairVectorizedWidth
SELECT sum(CAST(price AS DECIMAL(4,1))) FROM t;

-- propolis:fires RepairVectorizedWidth
SELECT id, CAST(f * f AS DOUBLE), CAST(price AS DECIMAL(4,1)) FROM t;

-- propolis:fires RepairVectorizedWidth
SELECT sum(CAST(n AS TINYINT)) FROM unfilled;

-- A result is narrowed when it is written.
-- propolis:skips RepairVectorizedWidth
SELECT id, CAST(n AS TINYINT), CAST(x AS FLOAT), f * f, CAST(price AS DECIMAL(10,3)) FROM t;

-- A product keeps its 64 bits. Right: 8000000388.
-- propolis:skips RepairVectorizedWidth
SELECT sum(n * id) FROM t;

-- Hive has another cast of integers for the operand of a function of short decimals. Right: 1 and -99999.
CREATE TABLE counts (n INT, price DECIMAL(7,2)) STORED AS ORC;
INSERT INTO counts VALUES (1, 0), (-99999, -99999.5), (100000, 0), (2147483646, 0), (NULL, 0), (-100000, NULL);
-- propolis:repairs RepairVectorizedWidth
SELECT n FROM counts WHERE CAST(n AS DECIMAL(7,2)) IS NOT NULL;
-- propolis:repairs RepairVectorizedWidth
SELECT n FROM counts WHERE CAST(n AS DECIMAL(7,2)) > price;
