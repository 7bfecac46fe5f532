-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;
set hive.vectorized.execution.enabled=true;
set hive.fetch.task.conversion=none;
set hive.stats.column.autogather=false;

CREATE TABLE t (id INT, big DECIMAL(38,0), small DECIMAL(18,2), bytes BINARY, s STRING) STORED AS ORC;
INSERT INTO t VALUES (1, 1000000000000000000000000, 4, 'a longer value', '2024-02-29 and a remark'), (2, 4, 9, 'ab', '10:11:12'),
  (3, NULL, NULL, NULL, NULL), (4, 4, 9, '', '2024-02-29');
CREATE TABLE unfilled LIKE t;

-- Behind the adaptor. Right: 14, 2, NULL, 0.
-- propolis:fires RepairRowModeOperand
SELECT id, octet_length(bytes), character_length(bytes) FROM t;

-- What the other mode must give too.
-- propolis:skips RepairRowModeOperand
SELECT id, sqrt(big), CAST(big AS DOUBLE), sign(big), CAST(s AS DATE) FROM t;

set hive.vectorized.execution.enabled=false;

-- propolis:repairs RepairRowModeOperand
SELECT id, sqrt(big), CAST(big AS DOUBLE), sign(big) FROM t;

-- propolis:repairs RepairRowModeOperand
SELECT id, octet_length(bytes), character_length(bytes) FROM t;

-- Right: a date for 1 and 4.
-- propolis:repairs RepairRowModeOperand
SELECT id, CAST(s AS DATE), datediff(s, '2024-02-01') FROM t;

CREATE TABLE kept (x DOUBLE) STORED AS ORC;
-- propolis:fires RepairRowModeOperand
INSERT INTO kept SELECT max(sqrt(big)) FROM t;
SELECT * FROM kept;

-- propolis:fires RepairRowModeOperand
SELECT sqrt(big) FROM unfilled;

-- propolis:skips RepairRowModeOperand
SELECT id, sqrt(small), octet_length(s), CAST('2024-02-29' AS DATE) FROM t;
