--! qt:dataset:a,b
-- SORT_QUERY_RESULTS
-- Fuzzer shape: OUTER_JOIN_IS_NULL
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;
set hive.exec.check.crossproducts=false;

-- The condition lets a NULL key match.
-- propolis:repairs RepairAntiJoinNullTest
SELECT a.id FROM a LEFT JOIN b ON a.k <=> b.k WHERE b.k IS NULL;
-- propolis:fires RepairAntiJoinNullTest
SELECT a.id FROM a LEFT JOIN b ON a.k = b.k OR a.v = b.v WHERE b.k IS NULL;
-- Arithmetic can give NULL for a value.
SELECT a.id FROM a LEFT JOIN b ON a.id = b.id WHERE b.id % (b.id - 1) IS NULL;
-- An expression reads both sides.
-- propolis:fires RepairAntiJoinNullTest
SELECT a.id, a.v + b.v FROM a LEFT JOIN b ON a.id = b.id WHERE b.id IS NULL;
-- propolis:fires RepairAntiJoinNullTest
SELECT a.id FROM a LEFT JOIN b ON a.id = b.id WHERE b.id IS NULL AND (a.k = 3 OR b.v = 1);
