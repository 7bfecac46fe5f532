--! qt:dataset:a,b,e
-- SORT_QUERY_RESULTS
-- Fuzzer shape: FILTERED_SUBTOTALS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;
set hive.exec.check.crossproducts=false;

-- Right: (NULL, 0).
-- propolis:repairs RepairTotalOfNothing
SELECT k, count(*) FROM a WHERE 1 = 0 GROUP BY ROLLUP (k);

-- Right: (NULL, NULL, NULL, 0, 3).
-- propolis:fires RepairTotalOfNothing
SELECT k, v, sum(id), count(DISTINCT id), grouping(k, v) FROM (SELECT * FROM a LIMIT 0) x GROUP BY CUBE (k, v);

-- Under a join. Right: (1, 0).
-- propolis:fires RepairTotalOfNothing
SELECT b.id, g.n FROM b JOIN (SELECT count(*) AS n FROM a WHERE false GROUP BY ROLLUP (k)) g ON b.id = g.n + 1;

-- Hive would have dropped this anti join, and cannot translate its condition. Right: 2, 3, 4, 5.
-- propolis:fires RepairTotalOfNothing
SELECT a.id FROM a
LEFT JOIN (SELECT count(*) + 1 AS n, sum(v) AS s, count(v) AS c FROM b WHERE false GROUP BY ROLLUP (k)) g
  ON g.n = a.k AND ((g.c < a.v AND g.s IS NULL AND a.id < 2) OR a.id = 9)
WHERE g.n IS NULL;

-- A random key. Right: 0.
-- propolis:fires RepairTotalOfNothing
SELECT count(*) FROM (SELECT rand() AS r FROM a WHERE 1 = 0) x GROUP BY ROLLUP (r);

-- No set is the total.
-- propolis:skips RepairTotalOfNothing
SELECT k, v, count(*) FROM a WHERE 1 = 0 GROUP BY k, v GROUPING SETS ((k), (v));

-- Only execution finds the input empty.
-- propolis:skips RepairTotalOfNothing
SELECT k, count(*) FROM e GROUP BY ROLLUP (k);

-- A key of a NOT NULL type. Right: (NULL, 0), then no row.
CREATE TABLE keyed (id INT, PRIMARY KEY (id) DISABLE RELY);
-- propolis:fires RepairTotalOfNothing
SELECT id, count(*) FROM keyed WHERE 1 = 0 GROUP BY ROLLUP (id);
SELECT id, count(*) FROM keyed WHERE 1 = 0 GROUP BY ROLLUP (id) HAVING id IS NOT NULL;
-- On its own, Hive drops this HAVING because of that type. Right: no row.
set propolis.rules.enabled=RepairTotalOfNothing;
-- propolis:skips RepairTotalOfNothing
SELECT id, count(*) FROM keyed WHERE 1 = 0 GROUP BY ROLLUP (id) HAVING id IS NOT NULL;
DROP TABLE keyed;
