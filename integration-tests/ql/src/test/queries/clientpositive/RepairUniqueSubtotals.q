--! qt:dataset:a,e
-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;

-- Only Hive 4.0 has the fault. Every version must give these rows.
CREATE TABLE keyed (v INT, id INT, PRIMARY KEY (id) DISABLE RELY) STORED AS ORC;
INSERT INTO keyed VALUES (NULL, 1), (7, 2);

-- Right: 3.
-- propolis:repairs RepairUniqueSubtotals
SELECT count(*) FROM (SELECT id FROM keyed GROUP BY ROLLUP (id)) g;
-- Right: (1, NULL) twice, (2, 7), (2, NULL), (NULL, NULL).
CREATE TABLE kept AS SELECT id, v FROM keyed GROUP BY ROLLUP (id, v);
SELECT * FROM kept;
-- The keys of another aggregate are unique. Right: 1, 2, 3, and NULL twice.
SELECT k FROM (SELECT DISTINCT k FROM a) d GROUP BY ROLLUP (k);
-- So is one row. Right: 0, NULL.
SELECT n FROM (SELECT count(*) n FROM e) d GROUP BY CUBE (n);
-- The keys of subtotals are not. Right: 1, 2, 3, NULL.
SELECT DISTINCT k FROM (SELECT k FROM a GROUP BY ROLLUP (k)) g;

-- A function is used, the key is not unique, or there are no subtotals.
-- propolis:skips RepairUniqueSubtotals
SELECT id, count(*) FROM keyed GROUP BY ROLLUP (id);
-- propolis:skips RepairUniqueSubtotals
SELECT v FROM keyed GROUP BY ROLLUP (v);
-- propolis:skips RepairUniqueSubtotals
SELECT id FROM keyed GROUP BY id;
