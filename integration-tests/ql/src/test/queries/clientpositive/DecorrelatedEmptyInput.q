--! qt:dataset:a,b
-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;
set hive.exec.check.crossproducts=false;

-- The repaired subquery is proven empty, and the other is Hive's to decorrelate. Right: 1, 2, 3.
-- propolis:fires DecorrelatedEmptyInput
SELECT id FROM a WHERE (SELECT count(*) + 1 FROM b WHERE b.id = a.id AND 1 = 0) = 1 AND EXISTS (SELECT 1 FROM b WHERE b.k = a.k);
