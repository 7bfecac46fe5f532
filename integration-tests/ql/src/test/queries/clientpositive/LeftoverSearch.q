--! qt:dataset:a,b
-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;
set hive.exec.check.crossproducts=false;

-- The repair projects a test that Calcite makes a SEARCH which is never NULL. Right: 3, 4.
-- propolis:except 4.0.1 it has no SEARCH
-- propolis:fires LeftoverSearch
SELECT id FROM a WHERE EXISTS (SELECT 1 FROM b WHERE (a.k > 1 OR a.k IS NULL) AND a.id < 5);
