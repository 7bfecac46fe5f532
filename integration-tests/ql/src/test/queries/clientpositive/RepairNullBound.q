--! qt:dataset:e
-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=RepairNullBound;
set hive.exec.check.crossproducts=false;

-- Outside its range lie 1, twice, and 2. Inside lies 3. Of 4, 5 and 6 it is not known.
CREATE TABLE spans (id INT, x INT, low INT, high BIGINT) STORED AS ORC;
INSERT INTO spans VALUES (1, 1, 5, NULL), (1, 1, 5, NULL), (2, 9, NULL, 5), (3, 3, 1, 9), (4, 7, 5, NULL), (5, NULL, 1, 9), (6, 1, NULL, NULL);

-- propolis:repairs RepairNullBound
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

-- A random value is drawn once. Right: 1 twice, and 2.
-- propolis:fires RepairNullBound
SELECT id FROM spans WHERE x + CAST(rand() AS INT) NOT BETWEEN low AND CAST(high AS INT);
-- In a stack of projections the BETWEEN stays, and runs as a macro. Right: 0 for 1 and 2, 1 for 3, else NULL.
CREATE VIEW stacked AS SELECT id, if(x NOT BETWEEN low AND high, 0, if(x BETWEEN low AND high, 1, NULL)) inside FROM (
  SELECT id, low, high, if(x NOT BETWEEN id AND id + 20, x, abs(x)) x FROM (
    SELECT id, low, high, if(x NOT BETWEEN id AND id + 30, x, abs(x)) x FROM (
      SELECT id, low, CAST(high AS INT) high, if(x NOT BETWEEN id AND id + 40, x, abs(x)) x FROM spans) a) b) c;
-- propolis:fires RepairNullBound
SELECT * FROM stacked;
set hive.fetch.task.conversion=none;
-- propolis:fires RepairNullBound
SELECT inside, count(*) FROM stacked WHERE inside < 2 GROUP BY inside;
set hive.fetch.task.conversion=more;

-- Stock Hive finds no row.
set propolis.mode=off;
SELECT id FROM spans WHERE x < low OR x > CAST(high AS INT);
