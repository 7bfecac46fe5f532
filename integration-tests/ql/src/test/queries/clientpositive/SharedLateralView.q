--! qt:dataset:a,b
-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=ConvertSetOpToSemiJoin,BinRangeJoin,repair;
set propolis.force=true;
set hive.exec.check.crossproducts=false;
set hive.auto.convert.join=false;

-- The set operation reads the binned join twice. Right: (3, 2), (5, 3).
-- propolis:fires SharedLateralView
SELECT id, k FROM a WHERE NOT EXISTS (SELECT 1 FROM b WHERE b.v BETWEEN a.v AND a.v + 10 AND (a.k IN (1, 7) OR b.k IS NULL))
INTERSECT ALL SELECT id, k FROM a;
