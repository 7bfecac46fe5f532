--! qt:dataset:a,b
-- SORT_QUERY_RESULTS
-- Fuzzer shape: FILTER_ON_PADDED_SIDE
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=TightenOuterJoin;
set propolis.force=true;
set hive.exec.check.crossproducts=false;

-- propolis:fires TightenOuterJoin
SELECT a.id, b.id FROM a FULL JOIN b ON a.k = b.k WHERE concat(a.k, '') = '3' OR abs(a.v) < 15;
-- propolis:fires TightenOuterJoin
SELECT a.id, b.id FROM a RIGHT JOIN b ON a.k = b.k WHERE if(b.id > 1, abs(a.v), NULL) > 5;
