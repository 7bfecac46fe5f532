--! qt:dataset:a,b,e
-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;
set hive.exec.check.crossproducts=false;
set hive.auto.convert.join=true;
set hive.optimize.reducededuplication.min.reducer=1;

-- The repair joins a DISTINCT count over a grouping by the same keys. Right: 1, 2, 3.
-- propolis:fires MergedDistinctColumns
SELECT id FROM a WHERE EXISTS (SELECT count(*) FROM (SELECT DISTINCT id, k, v + a.id v FROM b WHERE b.k >= a.k) t
  WHERE t.k <= a.id HAVING count(DISTINCT id) > (SELECT count(*) FROM e WHERE e.k < a.k));
