--! qt:dataset:a,b,e
-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;
set hive.exec.check.crossproducts=false;
set hive.auto.convert.join=true;

-- Right: (50, 3, 1), (50, NULL, 1), (NULL, NULL, 1), in each of the three.
-- propolis:repairs RepairJoinedSubtotal
SELECT g.* FROM (SELECT v, k, count(*) n FROM a WHERE k = 3 GROUP BY ROLLUP (v, k)) g JOIN b ON g.n = b.id;
-- propolis:fires RepairJoinedSubtotal
SELECT * FROM (SELECT v, k, count(*) n FROM a WHERE k = 3 GROUP BY ROLLUP (v, k)) g WHERE n IN (SELECT k FROM b);
-- The constant comes up through another aggregate.
-- propolis:fires RepairJoinedSubtotal
SELECT g.* FROM (SELECT v, k, max(n) n FROM (SELECT v, k, count(*) n FROM a WHERE k = 3 GROUP BY v, k) x GROUP BY ROLLUP (v, k)) g
LEFT JOIN e ON g.n = e.id;

-- A literal. Right: (all, 5, NULL), (NULL, 5, NULL).
-- propolis:fires RepairJoinedSubtotal
SELECT g.*, b.id FROM (SELECT c, count(*) n FROM (SELECT 'all' c FROM a) x GROUP BY ROLLUP (c)) g LEFT JOIN b ON g.n = b.id;

-- The total of no rows. Right: (NULL, 0, 1).
-- propolis:fires RepairJoinedSubtotal
SELECT g.*, b.id FROM (SELECT k, count(*) n FROM e WHERE k = 3 GROUP BY ROLLUP (k)) g JOIN b ON g.n + 1 = b.id;

-- No join reads the subtotals.
-- propolis:skips RepairJoinedSubtotal
SELECT a.k, count(*) FROM a JOIN b ON a.id = b.id WHERE a.k = 1 GROUP BY ROLLUP (a.k);
-- The constant is in every set.
-- propolis:skips RepairJoinedSubtotal
SELECT g.* FROM (SELECT v, k, count(*) n FROM a WHERE k = 3 GROUP BY v, k GROUPING SETS ((v, k), (k))) g JOIN b ON g.n = b.id;
-- No key is constant.
-- propolis:skips RepairJoinedSubtotal
SELECT g.* FROM (SELECT c, count(*) n FROM (SELECT rand() < 2 c FROM b) x GROUP BY ROLLUP (c)) g JOIN b ON g.n = b.id;
-- Each branch of a union has a constant of its own. Right: (a, 1), (b, 1), (NULL, 2).
-- propolis:skips RepairJoinedSubtotal
SELECT g.* FROM (SELECT c, count(*) n FROM (SELECT 'a' c FROM a WHERE id = 1 UNION ALL SELECT 'b' FROM b WHERE id = 1) x GROUP BY ROLLUP (c)) g
JOIN b ON g.n = b.id;

-- Without CBO it takes no join. Right: (3, 1), (NULL, 1).
set hive.cbo.enable=false;
-- propolis:repairs RepairJoinedSubtotal
SELECT k, count(*) FROM a WHERE k = 3 GROUP BY ROLLUP (k);
