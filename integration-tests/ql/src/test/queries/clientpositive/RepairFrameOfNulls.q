-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;

CREATE TABLE t (k INT, id INT, v INT) STORED AS ORC;
INSERT INTO t VALUES (1, 1, NULL), (1, 2, 31), (1, 3, NULL), (1, 3, NULL), (NULL, 4, 28), (NULL, 5, NULL);
CREATE TABLE nothing LIKE t;

-- Right: (31, 31) for 1 and 2, (28, 28) for 4, NULLs for 3 and 5.
-- propolis:repairs RepairFrameOfNulls
SELECT id, first_value(v) IGNORE NULLS OVER w, last_value(v) IGNORE NULLS OVER w FROM t
WINDOW w AS (PARTITION BY k ORDER BY id ROWS BETWEEN CURRENT ROW AND 3 FOLLOWING);
-- The older spelling, over an aggregate, under an INSERT. Right: 32 for 1 and 2, 29 for 3 and 4, NULL for 5.
CREATE TABLE filled (id INT, v INT);
-- propolis:fires RepairFrameOfNulls
INSERT INTO filled
SELECT id, first_value(max(v) + 1, true) OVER (ORDER BY id ROWS BETWEEN CURRENT ROW AND 2 FOLLOWING) FROM t GROUP BY id;
SELECT * FROM filled;
-- propolis:fires RepairFrameOfNulls
SELECT last_value(v) IGNORE NULLS OVER (ORDER BY id ROWS BETWEEN 1 PRECEDING AND 2 FOLLOWING) FROM nothing;
