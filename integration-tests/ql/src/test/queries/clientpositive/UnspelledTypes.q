--! qt:dataset:a,b
-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;
set hive.exec.check.crossproducts=false;

-- The repaired plan has a NULL array. Right: 2, 3.
-- propolis:fires UnspelledTypes
SELECT id FROM a WHERE EXISTS (SELECT 1 FROM b WHERE array_contains(CASE WHEN a.id > 1 THEN array(a.k, a.v) END, b.k));
