--! qt:dataset:a,e,typed
-- SORT_QUERY_RESULTS
-- Fuzzer shape: GROUPING_SETS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=SplitGroupingSets;
set propolis.force=true;
set hive.exec.check.crossproducts=false;

-- NULL keys in the data stay apart from those of a subtotal, and the ids are the query's.
-- propolis:fires SplitGroupingSets
SELECT v, k, GROUPING__ID, grouping(k), count(*), count(v), sum(id), min(id) FROM a GROUP BY ROLLUP (v, k);
-- propolis:fires SplitGroupingSets
SELECT s, k, n, GROUPING__ID, sum(big), avg(price), max(s) FROM typed GROUP BY s, k, n GROUPING SETS ((s, k), (s, n), (n), ());
-- The grand total of no rows.
-- propolis:fires SplitGroupingSets
SELECT k, v, GROUPING__ID, count(*), sum(id) FROM e GROUP BY ROLLUP (k, v);
-- No aggregate at all.
-- propolis:fires SplitGroupingSets
SELECT k, v FROM a GROUP BY ROLLUP (k, v);

-- A key that cannot be NULL is NULL in a subtotal. Right: (1, true), (1, false) and (NULL, false).
CREATE TABLE keyed (id INT, PRIMARY KEY (id) DISABLE RELY) STORED AS ORC;
INSERT INTO keyed VALUES (1);
set propolis.rules.enabled=SplitGroupingSets,repair;
-- propolis:fires SplitGroupingSets
SELECT DISTINCT x, x IS NOT NULL AND x <=> y
FROM (SELECT x, y, count(*) FROM (SELECT id x, id y FROM keyed) t GROUP BY ROLLUP (x, y)) g;
