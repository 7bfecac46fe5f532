--! qt:dataset:a,b
-- SORT_QUERY_RESULTS
-- Fuzzer shape: JOIN_TO_DISTINCT_KEYS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;
set hive.exec.check.crossproducts=false;

-- propolis:repairs RepairSemiJoinConversion
SELECT a.id FROM a JOIN (SELECT DISTINCT k FROM b) g ON a.k <=> g.k;
-- propolis:fires RepairSemiJoinConversion
SELECT b.id FROM (SELECT DISTINCT k FROM a WHERE k > 1) g LEFT JOIN b ON g.k = b.k;
-- propolis:fires RepairSemiJoinConversion
SELECT a.id FROM a LEFT JOIN (SELECT k, v FROM a GROUP BY k, v GROUPING SETS ((k, v), (k))) g
  ON g.k = a.k AND g.v <=> a.v;

-- Hive's rule gives the keys the wrong types when it swaps the inputs, and throws. Right: 1, 2, 3.
CREATE TABLE flags (k INT, yes BOOLEAN, id INT);
INSERT INTO flags VALUES (1, true, 1), (1, false, 2), (2, true, 3), (NULL, true, 4), (2, NULL, 5);
SELECT f.id FROM flags f WHERE f.yes IN (SELECT g.yes FROM flags g WHERE f.k = g.k ORDER BY g.yes LIMIT 2);
DROP TABLE flags;
