--! qt:dataset:a,b
-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;
set hive.exec.check.crossproducts=false;

-- Hive would have dropped this anti join, whose condition has several right columns in one operand. Right: 2, 3, 4, 5.
-- propolis:fires SemiJoinColumns
SELECT a.id FROM a
LEFT JOIN (SELECT count(*) + 1 AS n, sum(v) AS s, count(v) AS c FROM b WHERE false GROUP BY ROLLUP (k)) g
  ON g.n = a.k AND ((g.c < a.v AND g.s IS NULL AND a.id < 2) OR a.id = 9)
WHERE g.n IS NULL;
