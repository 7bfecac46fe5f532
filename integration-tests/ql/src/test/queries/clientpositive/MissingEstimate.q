--! qt:dataset:a,b
-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;
set hive.exec.check.crossproducts=false;

-- Calcite has no estimate for the table function of EXCEPT ALL, and Hive orders these joins.
-- propolis:fires MissingEstimate
SELECT x.id FROM (SELECT id, k FROM a EXCEPT ALL SELECT 1, k FROM b) x JOIN b ON x.id = b.id JOIN a ON a.id = b.id
WHERE NOT EXISTS (SELECT 1 FROM b z WHERE z.k <=> x.k AND z.id < x.id);
