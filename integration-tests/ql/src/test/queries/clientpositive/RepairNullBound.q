--! qt:dataset:e
-- SORT_QUERY_RESULTS
set propolis.rules.disabled=all;
set propolis.rules.enabled=RepairNullBound;
set hive.exec.check.crossproducts=false;

-- Outside its range lie 1, twice, and 2. Inside lies 3. Of 4, 5 and 6 it is not known.
CREATE TABLE spans (id INT, x INT, low INT, high BIGINT) STORED AS ORC;
INSERT INTO spans VALUES (1, 1, 5, NULL), (1, 1, 5, NULL), (2, 9, NULL, 5), (3, 3, 1, 9), (4, 7, 5, NULL), (5, NULL, 1, 9), (6, 1, NULL, NULL);

-- propolis:fires RepairNullBound
EXPLAIN CBO SELECT id FROM spans WHERE id < low OR id > x;

-- propolis:fires RepairNullBound
SELECT id FROM spans WHERE x NOT BETWEEN low AND high;
-- propolis:fires RepairNullBound
SELECT id FROM spans WHERE (x < low OR x > CAST(high AS INT)) AND rand() < 2;
-- propolis:fires RepairNullBound
SELECT id, x BETWEEN low AND high, x >= low AND x <= CAST(high AS INT), x BETWEEN 5 AND NULL FROM spans;
-- As a function's first argument. Right: 1 twice, and 2.
-- propolis:fires RepairNullBound
SELECT id FROM spans WHERE (x BETWEEN low AND high) < (id > 0);
-- In a join, in a subquery, under an INSERT, and in row mode. Right: 1 twice, and 2.
CREATE TABLE outside (id INT);
set hive.vectorized.execution.enabled=false;
-- propolis:fires RepairNullBound
INSERT INTO outside SELECT s.id FROM spans s
WHERE EXISTS (SELECT 1 FROM spans t WHERE t.id = s.id AND NOT (s.x BETWEEN t.low AND t.high));
SELECT * FROM outside;
set hive.vectorized.execution.enabled=true;
-- propolis:fires RepairNullBound
SELECT id FROM e WHERE id NOT BETWEEN k AND v;

-- NULL counts as false there, the bounds are constants, or the value would be drawn twice.
-- propolis:skips RepairNullBound
EXPLAIN CBO SELECT CASE WHEN s.x BETWEEN s.low AND s.high THEN 1 END FROM spans s JOIN spans t ON s.x >= t.low AND s.x <= t.id;
-- propolis:skips RepairNullBound
EXPLAIN CBO SELECT x BETWEEN 1 AND 2 + 3 FROM spans WHERE id NOT BETWEEN 1 AND 2;
-- propolis:skips RepairNullBound
EXPLAIN CBO SELECT id FROM spans WHERE rand() NOT BETWEEN low AND high;

-- Stock Hive finds no row.
set propolis.mode=off;
SELECT id FROM spans WHERE x < low OR x > CAST(high AS INT);
