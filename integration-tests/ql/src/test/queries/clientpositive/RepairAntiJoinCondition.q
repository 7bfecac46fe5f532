--! qt:dataset:a,b
-- SORT_QUERY_RESULTS
-- Fuzzer shape: OUTER_JOIN_IS_NULL
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;
set hive.exec.check.crossproducts=false;

-- propolis:repairs RepairAntiJoinCondition
SELECT id FROM a WHERE NOT EXISTS (SELECT 1 FROM b WHERE a.id = b.id AND a.k IS NULL);
-- The right key is a constant, which leaves a comparison of the left key alone.
-- propolis:fires RepairAntiJoinCondition
SELECT a.id FROM a LEFT JOIN (SELECT k FROM b WHERE k = 2) c ON a.k = c.k WHERE c.k IS NULL;
