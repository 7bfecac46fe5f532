-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=RepairMovingFrame;
set hive.stats.autogather=false;
set hive.stats.column.autogather=false;

CREATE TABLE t STORED AS ORC AS SELECT id, v, CAST(v AS DECIMAL(7, 2)) m, CAST(d AS DOUBLE) d, CAST(b AS BIGINT) b FROM (SELECT 1) one
LATERAL VIEW inline(array(struct(1, 3, '1e20', '9000000000000000000'), struct(2, 2, '5', '9000000000000000000'),
  struct(3, CAST(NULL AS INT), '5', '3'), struct(4, CAST(NULL AS INT), '5', '3'), struct(5, CAST(NULL AS INT), 'NaN', '3'),
  struct(6, CAST(NULL AS INT), 'x', '3'), struct(7, 7, '5', '3'), struct(8, CAST(NULL AS INT), '5', '3'))) p AS id, v, d, b;
CREATE TABLE nothing LIKE t;

-- Right: 15.0 for 3, NaN from 4 to 6 and 10.0 for 7, and no average for 4 and 5.
-- propolis:repairs RepairMovingFrame
SELECT id, sum(d) OVER w, avg(v) OVER w FROM t WINDOW w AS (ORDER BY id ROWS BETWEEN 1 PRECEDING AND 1 FOLLOWING);
-- Frames that lie behind and ahead, in partitions that are shorter than they are.
-- propolis:repairs RepairMovingFrame
SELECT id, avg(v) OVER (PARTITION BY id < 3 ORDER BY id ROWS BETWEEN 3 PRECEDING AND 2 PRECEDING),
  sum(d) OVER (PARTITION BY id < 3 ORDER BY id ROWS BETWEEN 2 FOLLOWING AND 3 FOLLOWING) FROM t;
-- Right: NULLs for 3, 4 and 8.
-- propolis:repairs RepairMovingFrame
SELECT id, first_value(if(rand() < 2, v, 0)) IGNORE NULLS OVER w, last_value(v, true) OVER w FROM t
WINDOW w AS (ORDER BY id ROWS BETWEEN CURRENT ROW AND 2 FOLLOWING);
-- propolis:fires RepairMovingFrame
SELECT avg(v) OVER (ORDER BY id ROWS BETWEEN 1 PRECEDING AND 1 FOLLOWING) FROM nothing;

-- Beside a RANGE frame, Hive does not stream.
-- propolis:fires RepairMovingFrame
SELECT id, last_value(v, true) OVER (ORDER BY id ROWS BETWEEN CURRENT ROW AND 2 FOLLOWING), count(*) OVER (ORDER BY id) FROM t;

set hive.cbo.enable=false;
-- Right: NULL for 3, 4 and 8.
-- propolis:repairs RepairMovingFrame
SELECT id, last_value(v) IGNORE NULLS OVER (ORDER BY id ROWS BETWEEN CURRENT ROW AND 2 FOLLOWING) FROM t;
