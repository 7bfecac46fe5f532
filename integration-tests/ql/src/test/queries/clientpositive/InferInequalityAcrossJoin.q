--! qt:dataset:a,b,typed
-- SORT_QUERY_RESULTS
-- Fuzzer shape: INEQUALITY_CHAIN
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=InferInequalityAcrossJoin;
set propolis.force=true;
set hive.exec.check.crossproducts=false;

-- propolis:fires InferInequalityAcrossJoin
SELECT a.id, b.id FROM a JOIN b ON a.id BETWEEN b.k AND b.id WHERE a.id IN (2, 3);
-- propolis:fires InferInequalityAcrossJoin
SELECT a.id, b.id FROM a LEFT JOIN b ON a.v <= b.v WHERE a.v >= 40;
-- propolis:fires InferInequalityAcrossJoin
SELECT id FROM a WHERE v >= (SELECT min(v) FROM b WHERE v > 30);
-- A shifted bound, and two that contradict each other.
-- propolis:fires InferInequalityAcrossJoin
SELECT x.id, y.id FROM typed x JOIN typed y ON x.price > y.price + 10000 WHERE y.price > 10000;
