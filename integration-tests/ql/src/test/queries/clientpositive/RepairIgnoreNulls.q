-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;

CREATE TABLE t (k INT, id INT, v INT, s STRING) STORED AS ORC;
INSERT INTO t VALUES (1, 1, NULL, NULL), (1, 2, 31, 'a'), (1, 3, NULL, NULL), (1, 3, NULL, NULL), (1, 4, 35, 'b'), (NULL, 5, 28, 'c'),
  (NULL, 6, NULL, NULL), (3, 7, NULL, NULL);
CREATE TABLE nothing LIKE t;

-- Right: NULL for 1 and 7, 31 for 2 and 3, 35 for 4, 28 for 5 and 6.
-- propolis:repairs RepairIgnoreNulls
SELECT id, last_value(v) IGNORE NULLS OVER (PARTITION BY k ORDER BY id) FROM t;
-- Beside a function that respects them. Right: (NULL, NULL) for 1, (31, NULL) for the others.
-- propolis:fires RepairIgnoreNulls
SELECT id, first_value(v IGNORE NULLS) OVER w, first_value(v) OVER w FROM t WINDOW w AS (ORDER BY id);
-- The whole partition, under an INSERT. Right: 35 for k = 1, 28 for NULL, NULL for 3.
CREATE TABLE filled (k INT, v INT);
-- propolis:fires RepairIgnoreNulls
INSERT INTO filled
SELECT k, last_value(v) IGNORE NULLS OVER (PARTITION BY k ORDER BY id ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING) FROM t;
SELECT * FROM filled;
-- propolis:fires RepairIgnoreNulls
SELECT last_value(v) IGNORE NULLS OVER (ORDER BY id) FROM nothing;
