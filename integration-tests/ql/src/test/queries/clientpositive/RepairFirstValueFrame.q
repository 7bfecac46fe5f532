-- SORT_QUERY_RESULTS
-- Fuzzer shape: ANYTHING
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=RepairFirstValueFrame;

CREATE TABLE t (k INT, id INT, v INT) STORED AS ORC;
INSERT INTO t VALUES (1, 1, 10), (1, 2, 12), (1, 3, 12), (1, 4, 30), (1, 5, 33), (1, 6, NULL), (NULL, 7, 5), (NULL, 8, 50);
CREATE TABLE nothing LIKE t;

-- Right: 10 for 1 to 3, 30 for 4 and 5, and its own value for each of the others.
-- propolis:repairs RepairFirstValueFrame
SELECT id, first_value(v) OVER (PARTITION BY k ORDER BY v RANGE BETWEEN 5 PRECEDING AND CURRENT ROW) FROM t;
-- Beside another function, and beside rand(). Right: the second column equals the third.
-- propolis:fires RepairFirstValueFrame
SELECT id, v, first_value(v) OVER w, count(*) OVER w FROM t WHERE rand() > -1
WINDOW w AS (PARTITION BY k ORDER BY id ROWS BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING);
-- Under an INSERT. Right: the value of the next id, and NULL for 5 and 8.
CREATE TABLE next_values (id INT, v INT);
-- propolis:fires RepairFirstValueFrame
INSERT INTO next_values SELECT id, FIRST_VALUE(v) OVER (ORDER BY id ROWS BETWEEN 1 FOLLOWING AND UNBOUNDED FOLLOWING) FROM t;
SELECT * FROM next_values;
-- propolis:fires RepairFirstValueFrame
SELECT first_value(v) OVER (ORDER BY v RANGE BETWEEN CURRENT ROW AND CURRENT ROW) FROM nothing;

-- Stock Hive gives 10 for all of k = 1.
set propolis.mode=off;
SELECT id, first_value(v) OVER (PARTITION BY k ORDER BY v RANGE BETWEEN 5 PRECEDING AND CURRENT ROW) FROM t;
